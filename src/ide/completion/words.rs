//! Keywords, and the fixed words that fields take.

use itertools::Itertools;
use strum::{IntoEnumIterator, VariantNames};

use super::{Completion, CompletionKind, Context};
use crate::rules::{Bound, ChunkKind, End, Function, Reach, Side, Status};
use crate::syntax::{Keyword, Node, quote};
use crate::text::Case;

/// `alone` says that nothing follows on the line, so a whole block can be inserted.
pub fn keywords(context: &Context, alone: bool) -> Vec<Completion> {
    let completion = |keyword: Keyword| Completion {
        kind: CompletionKind::Keyword,
        detail: Some(keyword.doc().to_owned()),
        snippet: snippet(keyword).filter(|_| alone).map(|rest| format!("{keyword} {rest}")),
        ..Completion::word(keyword.as_str())
    };
    let fitting = Keyword::iter().filter(|keyword| keyword.fits_under(context.parent.and_then(Node::keyword)));
    context.among(&fitting.map(completion).collect_vec())
}

fn snippet(keyword: Keyword) -> Option<&'static str> {
    Some(match keyword {
        Keyword::Attach => "${1:name}\n  head $2\n  tail $3\n  via ${4:none}",
        Keyword::Join => "${1:name}\n  head $2\n  part $3",
        Keyword::Chunk => "${1:name}\n  makes ${2:np}\n  level ${3:2}\n  match $4",
        Keyword::Repair => "${1:name}\n  match first:$2 second:$3\n  add [${4:np} first second]",
        Keyword::Cue => "${1:name}\n  status ${2:absent}\n  before $3",
        Keyword::Extract => "${1:name}\n  makes ${2:type}\n  match $3",
        Keyword::Characteristic => "${1:Name}\n  role ${2:site}\n  value $3",
        Keyword::Values => "${1:Name}\n  value $2",
        Keyword::Symptom | Keyword::Factor | Keyword::Disease | Keyword::Value => "${1:Name}${2: = ${3:synonym}}",
        Keyword::Number | Keyword::Interval => "${1:0}..${2:10} ${3:unit}",
        _ => return None,
    })
}

/// `None` if the field takes free text.
pub fn field(context: &Context, keyword: Keyword) -> Option<Vec<Completion>> {
    let fixed = |words: &[&str]| words.iter().map(|&word| word.to_owned()).collect_vec();
    let words = match keyword {
        Keyword::HeadKind => fixed(&End::KINDS[..End::KINDS.len() - 1]),
        Keyword::TailKind => fixed(&End::KINDS),
        Keyword::Order => fixed(Side::VARIANTS),
        Keyword::Reach => fixed(Reach::VARIANTS),
        Keyword::Status => fixed(Status::VARIANTS),
        Keyword::Bound => fixed(Bound::VARIANTS),
        Keyword::Makes if context.parent.and_then(Node::keyword) == Some(Keyword::Chunk) => fixed(ChunkKind::VARIANTS),
        Keyword::Via => via(context),
        Keyword::Role => roles(context),
        _ => return None,
    };
    Some(context.among(&words.into_iter().unique().map(Completion::word).collect_vec()))
}

fn via(context: &Context) -> Vec<String> {
    // A rule declares the preposition that it names, and so would offer the very letters being typed.
    let listed =
        context.snapshot.rules().words.iter().filter(|words| {
            matches!(words.function, Function::Preposition(_)) && !context.at.touches(words.origin.place)
        });
    let prepositions = listed.map(|words| quote(&words.origin.name).into_owned());
    let cases = Case::iter().map(|case| format!("Case={case}"));
    ["none", "*"].map(str::to_owned).into_iter().chain(cases).chain(prepositions).collect()
}

/// Those that other declarations have.
fn roles(context: &Context) -> Vec<String> {
    let own = context.parent.map(|parent| (context.at.file, parent.line));
    let sites = context.snapshot.files().flat_map(|file| &file.sites).filter(|it| Some((it.file, it.line)) != own);
    sites.filter_map(|site| site.declaration.role.as_deref()).map(str::to_owned).collect()
}
