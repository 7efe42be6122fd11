//! The JUnit report.

use std::io;

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use super::report::{Case, Kind, Report};

type Xml = Writer<Vec<u8>>;

/// XML has no way at all to write most control characters, so they are spelled out.
fn legal(text: &str) -> String {
    let is_legal = |c| matches!(c, '\t' | '\n' | '\r' | ' '..='\u{fffd}' | '\u{10000}'..);
    text.chars()
        .map(|c| if is_legal(c) { c.into() } else { c.escape_unicode().to_string() })
        .collect()
}

fn totals(name: &str, cases: &[Case]) -> [(&'static str, String); 6] {
    let count = |kind| cases.iter().filter(|case| case.outcome() == Some(kind)).count().to_string();
    [
        ("name", legal(name)),
        ("tests", cases.len().to_string()),
        ("failures", count(Kind::Failure)),
        ("errors", count(Kind::Unexpected)),
        ("skipped", count(Kind::Skip)),
        ("time", format!("{:.3}", cases.iter().map(|case| case.time.as_secs_f64()).sum::<f64>())),
    ]
}

fn element(
    xml: &mut Xml,
    name: &str,
    attributes: &[(&str, String)],
    content: impl FnOnce(&mut Xml) -> io::Result<()>,
) -> io::Result<()> {
    let attributes = attributes.iter().map(|(key, value)| (*key, value.as_str()));
    xml.create_element(name).with_attributes(attributes).write_inner_content(content).map(drop)
}

pub fn render(report: &Report) -> io::Result<Vec<u8>> {
    let mut xml = Writer::new_with_indent(Vec::new(), ' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    element(&mut xml, "testsuites", &totals("All tests", &report.cases), |xml| {
        report.cases.chunk_by(|first, second| first.class == second.class).try_for_each(|cases| {
            element(xml, "testsuite", &totals(&cases[0].class, cases), |xml| {
                cases.iter().try_for_each(|case| write_case(xml, case))
            })
        })
    })?;
    Ok([xml.into_inner(), b"\n".into()].concat())
}

fn write_case(xml: &mut Xml, case: &Case) -> io::Result<()> {
    let attributes = [
        ("classname", legal(&case.class)),
        ("name", legal(&case.method)),
        ("time", format!("{:.3}", case.time.as_secs_f64())),
    ];
    element(xml, "testcase", &attributes, |xml| {
        let Some(first) = case.issues.iter().find(|issue| Some(issue.kind) == case.outcome())
        else {
            return Ok(());
        };
        let name = match first.kind {
            Kind::Failure => "failure",
            Kind::Unexpected => "error",
            Kind::Skip => "skipped",
        };
        let lines: Vec<_> =
            case.issues.iter().map(|issue| format!("{}: {}", issue.place, issue.message)).collect();
        element(xml, name, &[("message", legal(&first.message))], |xml| {
            xml.write_event(Event::Text(BytesText::new(&legal(&lines.join("\n")))))
        })
    })
}
