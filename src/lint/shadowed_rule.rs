//! A rule that can never win, because an earlier one takes all that it would.

use super::{Lint, own};
use crate::project::Snapshot;
use crate::rules::{End, Preposition, Rule, RuleId, RuleSet, Via};
use crate::syntax::Diagnostic;

pub const LINTS: &[Lint] = &[Lint {
    name: "shadowed-rule",
    summary: "An earlier rule makes every link that this one could.",
    reason: "Rules are tried in order, so this one has no effect, and nor has an edit to it. Remove it, or put it \
             before the wider one. Rules are compared by what they match, however their patterns are written.",
    bad: "symptom Pain\n  value Knee\nattach site\n  head Pain\n  tail Pain/*\n  via in | of\n\
          attach knee\n  head Pain\n  tail Pain/Knee\n  via in\n",
    good: "symptom Pain\n  value Knee\nattach site\n  head Pain\n  tail Pain/*\n  via in | of\n",
    ..Lint::WARNING
}];

pub fn check(snapshot: &Snapshot) -> Vec<Diagnostic> {
    let Some(rules) = own::rules(snapshot) else { return Vec::new() };
    let fault = |id: RuleId| {
        let wider = rules.ids().take_while(|&it| it < id).find(|&it| covers(snapshot, it, id))?;
        let (origin, other) = (&rules[id].origin, &rules[wider].origin);
        let how = if covers(snapshot, id, wider) { "is the same as" } else { "is shadowed by" };
        let message = format!("`{}` {how} `{}`, which is tried first", origin.name, other.name);
        Some(Diagnostic::new("shadowed-rule", origin.place, message).with_related(other.place, "this one wins"))
    };
    rules.ids().filter(|&id| own::has(snapshot, &rules[id].origin)).filter_map(fault).collect()
}

fn covers(snapshot: &Snapshot, wide: RuleId, narrow: RuleId) -> bool {
    let rules = snapshot.rules();
    let fits = || snapshot.ontology().ids().map(|id| rules.fit(id));
    let follows = |set: &RuleSet| !set.contains(narrow) || set.contains(wide);
    fields_cover(&rules[wide], &rules[narrow])
        && fits().all(|fit| follows(&fit.heads) && follows(&fit.tails) && fit.slots.iter().all(|it| follows(&it.1)))
        // A rule that matches nothing has been reported as that.
        && fits().any(|fit| fit.heads.contains(narrow))
        && (rules[narrow].tail.unknown || fits().any(|fit| fit.tails.contains(narrow)))
}

fn fields_cover(wide: &Rule, narrow: &Rule) -> bool {
    let filed_as = |rule: &Rule| rule.filed_as.as_ref().map(|name| name.key);
    wide.action == narrow.action
        && filed_as(wide) == filed_as(narrow)
        && wide.reach >= narrow.reach
        && (wide.order.is_none() || wide.order == narrow.order)
        && words_cover(&wide.head, &narrow.head)
        && words_cover(&wide.tail, &narrow.tail)
        && narrow.via.iter().all(|narrow| wide.via.iter().any(|wide| via_covers(wide, narrow)))
}

fn words_cover(wide: &End, narrow: &End) -> bool {
    let among = !narrow.words.is_empty() && narrow.word_keys.iter().all(|key| wide.word_keys.contains(key));
    (wide.words.is_empty() || among) && (wide.unknown || !narrow.unknown)
}

fn via_covers(wide: &Via, narrow: &Via) -> bool {
    let takes = match narrow.preposition {
        Preposition::None => wide.takes(None),
        Preposition::Word(key, _) => wide.takes(Some(key)),
        Preposition::Any => wide.preposition == Preposition::Any,
    };
    takes && (wide.case.is_none() || wide.case == narrow.case)
}

#[cfg(test)]
mod tests {
    use crate::lint::fixture::found;

    fn shadowed(first: &str, second: &str) -> Vec<String> {
        let rule =
            |name: &str, fields: &str| format!("attach {name}\n  head Pain\n  {}\n", fields.replace(", ", "\n  "));
        found(
            "shadowed-rule",
            &format!("{}{}symptom Pain\n  value Knee\n  value Hip", rule("a", first), rule("b", second)),
        )
    }

    #[test]
    fn rules_are_compared_by_what_they_match() {
        assert_eq!(
            shadowed("tail Pain/*", "tail Pain/Hip | Pain/Knee"),
            ["4 «b» `b` is the same as `a`, which is tried first"]
        );
        assert_eq!(shadowed("tail Pain/*, via *", "tail Pain/Hip, via in Case=Loc").len(), 1);
    }

    #[test]
    fn a_rule_that_adds_anything_is_not_shadowed() {
        for narrower in
            ["tail Pain/Hip", "tail Pain/*, order after", "tail Pain/*, reach clause", "tail Pain/*, via in"]
        {
            assert_eq!(shadowed(narrower, "tail Pain/*"), [""; 0], "{narrower}");
        }
    }
}
