//! JUnit XML: a suite for each file, with a case for each problem, or one that passes.

use std::io::{self, Write};

use itertools::Itertools;
use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use super::report::Report;
use super::targets::Target;
use crate::cli::output::{printable, shown};
use crate::lint::Severity;

/// A problem below the severity `failing` is a case that passes, with the problem as its output.
pub fn write(out: &mut impl Write, targets: &[Target], reports: &[Report], failing: Severity) -> io::Result<()> {
    let by_file = reports.iter().into_group_map_by(|report| report.location.file.clone());
    let checked = targets.iter().flat_map(Target::files).map(|file| shown(&file.path));
    let files = checked.chain(reports.iter().map(|report| report.location.file.clone())).unique().collect_vec();
    let of = |file: &String| by_file.get(file).map_or(&[][..], Vec::as_slice);
    let tests: usize = files.iter().map(|file| of(file).len().max(1)).sum();
    let failures = reports.iter().filter(|report| report.severity <= failing).count();
    let mut xml = Writer::new_with_indent(&mut *out, ' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    xml.create_element("testsuites")
        .with_attributes([("name", "ontolens"), ("tests", &tests.to_string()), ("failures", &failures.to_string())])
        .write_inner_content(|xml| files.iter().try_for_each(|file| suite(xml, &text(file), of(file), failing)))?;
    writeln!(out)
}

fn suite(xml: &mut Writer<impl Write>, file: &str, reports: &[&Report], failing: Severity) -> io::Result<()> {
    let failures = reports.iter().filter(|report| report.severity <= failing).count().to_string();
    let attributes = [("name", file), ("tests", &reports.len().max(1).to_string()), ("failures", &failures)];
    let cases = |xml: &mut Writer<_>| {
        if reports.is_empty() {
            xml.create_element("testcase").with_attributes([("name", "check"), ("classname", file)]).write_empty()?;
        }
        reports.iter().try_for_each(|report| case(xml, file, report, report.severity <= failing))
    };
    xml.create_element("testsuite").with_attributes(attributes).write_inner_content(cases).map(drop)
}

fn case(xml: &mut Writer<impl Write>, file: &str, report: &Report, fails: bool) -> io::Result<()> {
    let name = format!("{} at {}:{}", report.code, report.location.line, report.location.column);
    let (line, message) = (report.location.line.to_string(), text(&report.message));
    let outcome = |xml: &mut Writer<_>| {
        let element = match fails {
            true => xml.create_element("failure").with_attributes([("type", report.code), ("message", &message)]),
            false => xml.create_element("system-out"),
        };
        element.write_text_content(BytesText::new(&text(&report.concise()))).map(drop)
    };
    let attributes = [("name", &*name), ("classname", file), ("file", file), ("line", &line)];
    xml.create_element("testcase").with_attributes(attributes).write_inner_content(outcome).map(drop)
}

/// Without the characters that XML can't hold, even escaped.
fn text(text: &str) -> String {
    printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
