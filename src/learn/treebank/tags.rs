//! Other treebanks' tags, as STTS.

use crate::text::german::{Tag, Tags, fold, listed_tags};

/// A tag of STTS, of its TIGER variant, or of its extension for chat (STTS-IBK).
pub fn stts(name: &str) -> Option<Tag> {
    Some(match name {
        "PROAV" | "PROP" => Tag::Pav,
        "PTKIFG" | "PTKMA" | "PTKMWL" => Tag::Adv,
        "EMOASC" | "EMOIMG" | "HST" | "ADR" | "URL" | "EML" => Tag::Xy,
        "ONO" | "AKW" => Tag::Itj,
        "VVPPER" => Tag::Vvfin,
        "VAPPER" => Tag::Vafin,
        "VMPPER" => Tag::Vmfin,
        "NNE" => Tag::Ne,
        "$LRB" | "$*LRB*" | "$[" => Tag::Bracket,
        _ => return Tag::from_name(name),
    })
}

/// The tags that a word of Universal Dependencies can have, given its form, features and relation.
pub fn from_universal(form: &str, upos: &str, xpos: &str, features: &str, relation: &str) -> Tags {
    use Tag::*;
    let is_finite = features.contains("Mood=") || features.contains("VerbForm=Fin");
    let is_participle = features.contains("VerbForm=Part") || xpos == "VBN";
    let tags: &[Tag] = match upos {
        _ if relation == "compound:prt" => &[Ptkvz],
        "NOUN" => &[Nn],
        "PROPN" => &[Ne, Nn],
        "ADJ" if relation == "amod" => &[Adja],
        "ADJ" => &[Adja, Adjd, Vvpp],
        "ADV" => &[Adv, Adjd, Pav, Pwav, Ptka],
        "VERB" | "AUX" if is_finite => &[Vvfin, Vafin, Vmfin],
        "VERB" | "AUX" if is_participle => &[Vvpp, Vapp, Vmpp],
        "VERB" | "AUX" => &[Vvinf, Vvizu, Vainf, Vminf],
        "DET" if relation.starts_with("det") => &[Art, Pdat, Piat, Pidat, Pposat, Prelat, Pwat],
        "PRON" if features.contains("PronType=Rel") || xpos == "REL" => &[Prels, Prelat, Pws],
        "PRON" | "DET" if features.contains("Reflex=Yes") => &[Prf],
        "PRON" | "DET" => &[Pper, Prf, Pds, Pis, Pws, Pposs],
        "ADP" => &[Appr, Apprart, Appo, Apzr, Kokom],
        "CCONJ" => &[Kon, Kokom],
        "SCONJ" => &[Kous, Koui, Kokom],
        "PART" => &[Ptkzu, Ptkneg, Ptka, Ptkant],
        "NUM" => &[Card],
        "INTJ" => &[Itj],
        _ => &[],
    };
    let (tags, listed) = (Tags::of(tags), listed_tags(&fold(form)));
    match (tags.meets(listed), upos) {
        (true, _) => tags & listed,
        // The lexicon has all the auxiliaries.
        (false, "VERB") => tags & Tags::FULL_VERB,
        (false, _) => tags,
    }
}
