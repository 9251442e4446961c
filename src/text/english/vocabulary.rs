//! Tells a real word from a typo. No list has all of medicine, so a word built of its usual parts is real too.

use std::cmp::Ordering;
use std::sync::LazyLock;

use super::stem;

/// Sorted, one a line. It is searched where it lies, so there is nothing to load.
static WORDS: &str = include_str!(concat!(env!("OUT_DIR"), "/english-words.txt"));

/// The list lacks all that comes before "abreact".
const FIRST_WORDS: &str = "abandon abate abbreviate abdomen abdominal abduct abduction abductor aberrant aberration \
    abide ability ablate ablation able abnormal abnormality aboard abolish abort abortion abound about above abrade \
    abrasion abrasive";

/// The first parts of medical words. Most have an opposite that is a letter or two away.
const PREFIXES: &str = "a ab ad an ante anti bi brachy brady de di dis dys ecto em en endo epi eso eu ex exo extra \
    hemi hetero homo hyper hypo im in infra inter intra macro mega meso meta micro mid mono multi neo non normo \
    oligo over pan para per peri poly post pre pro pseudo re retro semi sub super supra syn tachy tetra trans tri un \
    under uni";

/// Their last parts.
const ROOTS: &str = "acusis algesia algia cardia cele cephalic cephaly chezia chromia cytosis dactyly dipsia dontia \
    ectasia ectomy emia esthesia genesis geusia glossia gnathia graphia itis kinesia lalia lexia megaly melia metria \
    mnesia oma opia opsia orexia osis osmia paresis pathy penia pepsia phagia phakia phasia philia phobia phonia \
    phoria plasia plastic plegia pnea praxia reflexia rrhagia rrhea somia somnia stomy taxia telorism tension thermia \
    thymia tomy tonia tonic trophia trophic trophy tropia uria volemia";

static PREFIX_LIST: LazyLock<Vec<&str>> = LazyLock::new(|| PREFIXES.split(' ').collect());
static ROOT_LIST: LazyLock<Vec<&str>> = LazyLock::new(|| ROOTS.split(' ').collect());
static FIRST_STEMS: LazyLock<Vec<String>> = LazyLock::new(|| FIRST_WORDS.split(' ').map(stem).collect());

pub fn is_word(word: &str) -> bool {
    let word = word.strip_suffix("'s").unwrap_or(word);
    // A misspelt word often happens to begin like a short prefix: "abdomnal", "anxiey".
    let coined = |prefix: &str| {
        word.strip_prefix(prefix).is_some_and(|rest| ROOT_LIST.contains(&rest) || rest.len() > 5 && is_listed(rest))
    };
    is_listed(word) || word.contains('\'') || PREFIX_LIST.iter().copied().any(coined)
}

pub fn is_prefix(part: &str) -> bool {
    part.len() > 2 && (part.ends_with('o') || PREFIX_LIST.contains(&part))
}

/// One letter for another is how medical words differ ("dysphasia", "arteritis", "peroneal"), and so is a syllable
/// more or less. In a learned word only letters that are swapped, dropped or added are taken for a slip.
pub fn may_be_slip(word: &str, form: &str) -> bool {
    let learned = || ROOT_LIST.iter().chain(&["al", "ic", "in", "ine"]).any(|root| word.ends_with(root));
    let changed = word.bytes().zip(form.bytes()).filter(|(a, b)| a != b).count();
    let replaced = word.len() == form.len() && changed == 1;
    let coded = word.contains(|letter: char| letter.is_ascii_digit());
    let near = word.len() > 4 && word.as_bytes().first() == form.as_bytes().first();
    near && !coded && strsim::osa_distance(word, form) == 1 && !(replaced && (word.len() < 7 || learned()))
}

fn is_listed(word: &str) -> bool {
    if word < "abreact" {
        return FIRST_STEMS.contains(&stem(word));
    }
    let mut lines = WORDS.as_bytes();
    while !lines.is_empty() {
        let middle = lines.len() / 2;
        let start = memchr::memrchr(b'\n', &lines[..middle]).map_or(0, |at| at + 1);
        let end = memchr::memchr(b'\n', &lines[start..]).map_or(lines.len(), |at| start + at);
        lines = match word.as_bytes().cmp(&lines[start..end]) {
            Ordering::Equal => return true,
            Ordering::Less => &lines[..start],
            Ordering::Greater => lines.get(end + 1..).unwrap_or_default(),
        };
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_listed_word_is_found() {
        assert!(WORDS.lines().step_by(97).chain(WORDS.lines().last()).chain(["abducted"]).all(is_listed));
        assert!(!["", "headahce", "zzzzzz"].into_iter().any(is_listed));
    }

    #[test]
    fn coined_words_are_real() {
        assert!(["macrocephaly", "dysphasia", "esotropia", "hypotelorism", "nonpainful"].into_iter().all(is_word));
        assert!(!["hypertention", "abdomnal"].into_iter().any(is_word));
    }

    #[test]
    fn a_replaced_letter_makes_another_learned_word() {
        assert!(may_be_slip("arthrtis", "arthritis") && may_be_slip("headacge", "headache"));
        assert!(!may_be_slip("arteritis", "arthritis") && !may_be_slip("peroneal", "perineal"));
    }
}
