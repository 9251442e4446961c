//! A small English project for the miners' tests.

use crate::project::{Config, Format, Input, Snapshot};
use crate::text::Language;

const ONTOLOGY: &str = "
values Body
  value Limb
    value Knee
    value Elbow
    value Ankle
  value Trunk
    value Chest
    value Belly
values Activities
  value Walking
  value Running
group Complaints
  characteristic Localization
    role site
    use Body
  characteristic Trigger
    use Activities
  symptom Pain = ache
  symptom Swelling
  symptom Rash
  symptom Nausea
";

pub fn project(rules: &str) -> Snapshot {
    let inputs =
        vec![Input::new("a.onto".into(), Format::Onto, ONTOLOGY), Input::new("a.rules".into(), Format::Rules, rules)];
    let snapshot = Snapshot::with_config(Config::new(Language::English, None), inputs);
    assert_eq!(snapshot.problems().map(|it| it.message.as_str()).collect::<Vec<_>>(), [""; 0], "{rules}");
    snapshot
}
