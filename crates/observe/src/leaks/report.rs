//! The text of the report.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use bytemap::{Ink, Table};

use super::cycles::Hop;
use super::graph::{Graph, Node};
use super::references::Via;
use crate::output::{self, paint};
use crate::{counted, is_users};

/// A longer path is cut short.
const LONGEST: usize = 24;

/// Says whether there is a cycle.
pub fn write(graph: &Graph) -> bool {
    let mut shapes = BTreeMap::<_, usize>::new();
    for cycle in &graph.cycles {
        *shapes.entry(path(&graph.nodes, cycle)).or_default() += 1;
    }
    let mut text = census(&graph.nodes);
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

fn census(nodes: &[Node]) -> String {
    let mut totals = BTreeMap::<_, (usize, usize)>::new();
    for node in nodes.iter().filter(|node| node.is_reported) {
        let (count, bytes) = totals.entry((!is_users(node.class), node.kind())).or_default();
        (*count, *bytes) = (*count + 1, *bytes + node.size);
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

/// As in `Dog._owner → Person._dog → Dog`. Cycles of one shape start at the same place.
fn path(nodes: &[Node], cycle: &[Hop]) -> String {
    let label = |&(node, via): &Hop| {
        let kind = nodes[node].kind();
        match via {
            Via::Ivar(name) => format!("{kind}.{}", name.to_string_lossy()),
            Via::Capture => kind,
            Via::BlockVariable => format!("{kind} → __block variable"),
            Via::Association => format!("{kind} (associated object)"),
            Via::Element => format!("{kind} (element)"),
            Via::Key => format!("{kind} (key)"),
            Via::Value => format!("{kind} (value)"),
        }
    };
    let rank = |&index: &usize| (!is_users(nodes[cycle[index].0].class), label(&cycle[index]));
    let first = (0..cycle.len()).min_by_key(rank).unwrap_or(0);
    let cycle = [&cycle[first..], &cycle[..first]].concat();

    let labels: Vec<_> = cycle.iter().map(label).collect();
    let run = |same: &[String]| match same.len() {
        ..=2 => same.join(" → "),
        count => format!("{} (×{count})", same[0]),
    };
    let mut steps: Vec<_> = labels.chunk_by(PartialEq::eq).take(LONGEST + 1).map(run).collect();
    if steps.len() > LONGEST {
        steps[LONGEST] = format!("… ({} objects in all)", cycle.len());
    }
    steps.push(nodes[cycle[0].0].kind());
    steps.join(" → ")
}
