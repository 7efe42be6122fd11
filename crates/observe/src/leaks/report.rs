//! The text of the report.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use bytemap::{Ink, Table};
use rustc_hash::FxHashMap;

use super::graph::{Findings, Step};
use super::references::{Via, ivar_name};
use crate::output::{self, paint};
use crate::{counted, is_users};

/// A longer path is cut short.
const LONGEST: usize = 24;

/// Says whether there is a cycle.
pub fn write(findings: &Findings) -> bool {
    let mut labels = FxHashMap::default();
    for &step in findings.cycles.keys().flatten() {
        labels.entry(step).or_insert_with(|| label(findings, step));
    }
    let mut shapes = BTreeMap::<_, usize>::new();
    for (cycle, count) in &findings.cycles {
        *shapes.entry(path(findings, &labels, cycle)).or_default() += count;
    }
    let mut text = census(findings);
    text += &match shapes.values().sum() {
        0 => paint(Ink::Green, "No retain cycles.") + "\n",
        total => paint(Ink::Yellow, counted(total, "retain cycle") + ":") + "\n",
    };
    for (path, &count) in &shapes {
        let times = if count == 1 { String::new() } else { format!("  ({count} like this)") };
        text += &format!("  {}{}\n", paint(Ink::Plain, path), paint(Ink::Faint, times));
    }
    output::write(&text);
    !shapes.is_empty()
}

fn census(findings: &Findings) -> String {
    let mut totals = BTreeMap::<_, (usize, usize)>::new();
    for (kind, count, bytes) in findings.kinds.iter().filter(|(_, count, _)| *count > 0) {
        let total = totals.entry((!is_users(kind.class), kind.name())).or_default();
        *total = (total.0 + count, total.1 + bytes);
    }
    let mut rows: Vec<_> = totals.into_iter().collect();
    rows.sort_by_key(|&((is_librarys, _), (count, _))| (is_librarys, Reverse(count)));
    let total: usize = rows.iter().map(|(_, (count, _))| count).sum();
    if total == 0 {
        return paint(Ink::Green, "No objects alive at exit.") + "\n";
    }
    let mut table = Table::new(["count", "bytes", "class"], 2);
    for ((is_librarys, kind), (count, bytes)) in rows {
        let ink = if is_librarys { Ink::Plain } else { Ink::Blue };
        table.push([(Ink::Plain, count.to_string()), (Ink::Plain, bytes.to_string()), (ink, kind)]);
    }
    let heading = paint(Ink::Bold, counted(total, "object") + " alive at exit:");
    format!("{heading}\n{}\n", table.text(output::has_colour()))
}

fn label(findings: &Findings, (kind, via): Step) -> String {
    let (kind, ..) = findings.kinds[kind as usize];
    let name = kind.name();
    match via {
        Via::Ivar(offset) => format!("{name}.{}", ivar_name(kind.class, offset)),
        Via::Capture => name,
        Via::BlockVariable => format!("{name} → __block variable"),
        Via::Association => format!("{name} (associated object)"),
        Via::Element => format!("{name} (element)"),
        Via::Key => format!("{name} (key)"),
        Via::Value => format!("{name} (value)"),
    }
}

/// As in `Dog._owner → Person._dog → Dog`. Cycles of one shape start at the same place.
fn path(findings: &Findings, labels: &FxHashMap<Step, String>, cycle: &[Step]) -> String {
    let kind = |index: usize| findings.kinds[cycle[index].0 as usize].0;
    let rank = |&index: &usize| (!is_users(kind(index).class), &labels[&cycle[index]]);
    let first = (0..cycle.len()).min_by_key(rank).unwrap_or(0);

    let turned = cycle[first..].iter().chain(&cycle[..first]);
    let labels = Vec::from_iter(turned.map(|step| &*labels[step]));
    let run = |same: &[&str]| match same.len() {
        ..=2 => same.join(" → "),
        count => format!("{} (×{count})", same[0]),
    };
    let mut steps: Vec<_> = labels.chunk_by(PartialEq::eq).take(LONGEST + 1).map(run).collect();
    if steps.len() > LONGEST {
        steps[LONGEST] = format!("… ({} objects in all)", cycle.len());
    }
    steps.push(kind(first).name());
    steps.join(" → ")
}
