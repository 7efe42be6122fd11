//! Finds cycles, with no recursion.
//!
//! A tangle of objects that all reach each other can hold exponentially many. For each kind of
//! reference in it we give one shortest cycle, so the work is the tangle's size for each kind.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::graph::Node;
use super::references::Via;

/// An object, and how it holds the next.
pub type Hop = (usize, Via);

const UNSET: usize = usize::MAX;

/// The strongly connected component of each node, by Tarjan's method.
fn tangles(nodes: &[Node]) -> Vec<usize> {
    let (mut tangle, mut lowest) = (vec![UNSET; nodes.len()], vec![UNSET; nodes.len()]);
    let (mut open, mut path) = (Vec::new(), Vec::new());
    for root in 0..nodes.len() {
        let mut next = (lowest[root] == UNSET).then_some(root);
        loop {
            if let Some(node) = next.take() {
                lowest[node] = open.len();
                path.push((node, open.len(), nodes[node].edges.iter().peekable()));
                open.push(node);
            }
            let Some((node, position, edges)) = path.last_mut() else { break };
            match edges.peek() {
                Some(&&(_, target)) if lowest[target] == UNSET => next = Some(target),
                Some(&&(_, target)) => {
                    if tangle[target] == UNSET {
                        lowest[*node] = lowest[*node].min(lowest[target]);
                    }
                    edges.next();
                }
                None => {
                    if lowest[*node] == *position {
                        open.drain(*position..).for_each(|member| tangle[member] = *node);
                    }
                    path.pop();
                }
            }
        }
    }
    tangle
}

pub fn find(nodes: &[Node]) -> Vec<Vec<Hop>> {
    let tangle = tangles(nodes);
    let kind = |(node, via): Hop| {
        // SAFETY: only a block has captures.
        let code = || unsafe { runtime::block::layout(nodes[node].object) }.invoke as usize;
        let is_block = matches!(via, Via::Capture | Via::BlockVariable);
        (tangle[node], if is_block { code() } else { nodes[node].class.address() }, via)
    };
    let (mut covered, mut cycles) = (FxHashSet::default(), Vec::new());
    for (start, node) in nodes.iter().enumerate() {
        for &(via, target) in node.edges.iter().filter(|edge| tangle[edge.1] == tangle[start]) {
            if !covered.contains(&kind((start, via))) {
                let mut cycle = shortest_path(nodes, &tangle, target, start);
                cycle.insert(0, (start, via));
                covered.extend(cycle.iter().copied().map(kind));
                cycles.push(cycle);
            }
        }
    }
    cycles
}

/// The two are in one tangle.
fn shortest_path(nodes: &[Node], tangle: &[usize], from: usize, to: usize) -> Vec<Hop> {
    let mut arrivals = FxHashMap::<usize, Hop>::default();
    let mut waiting = VecDeque::from([from]);
    while let Some(node) = waiting.pop_front().filter(|&node| node != to) {
        for &(via, target) in &nodes[node].edges {
            if tangle[target] == tangle[from] && target != from && !arrivals.contains_key(&target) {
                arrivals.insert(target, (node, via));
                waiting.push_back(target);
            }
        }
    }
    let backwards = std::iter::successors(arrivals.get(&to), |(node, _)| arrivals.get(node));
    let mut path: Vec<_> = backwards.copied().collect();
    path.reverse();
    path
}
