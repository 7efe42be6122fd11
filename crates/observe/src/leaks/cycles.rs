//! Finds cycles, with no recursion.
//!
//! A tangle of objects that all reach each other can hold exponentially many. For each kind of
//! reference in it we give one shortest cycle, so the work is the tangle's size for each kind.

use std::iter;

use rustc_hash::FxHashSet;

use super::references::Via;

/// An object, and how it holds the next.
pub type Hop = (u32, Via);

const UNSET: u32 = u32::MAX;

/// The references that each node holds, with their targets.
#[derive(Default)]
pub struct Edges {
    all: Vec<(Via, u32)>,
    /// Where each node's end in `all`.
    ends: Vec<u32>,
}

impl Edges {
    /// Adds a node.
    pub fn push(&mut self, held: impl Iterator<Item = (Via, u32)>) {
        self.all.extend(held);
        self.ends.push(self.all.len() as u32);
    }

    pub fn targets(&self) -> impl Iterator<Item = u32> {
        self.all.iter().map(|&(_, target)| target)
    }

    pub fn from(&self, node: u32) -> &[(Via, u32)] {
        let start = node.checked_sub(1).map_or(0, |before| self.ends[before as usize]);
        &self.all[start as usize..self.ends[node as usize] as usize]
    }
}

/// Gives `visit` the members of each strongly connected component, by Tarjan's method.
fn each_tangle(edges: &Edges, mut visit: impl FnMut(&mut [u32])) {
    const CLOSED: u32 = UNSET - 1;
    // The lowest place in `open` that each node is known to reach.
    let mut lowest = vec![UNSET; edges.ends.len()];
    let (mut open, mut path) = (Vec::new(), Vec::new());
    for root in 0..lowest.len() as u32 {
        let mut next = (lowest[root as usize] == UNSET).then_some(root);
        loop {
            if let Some(node) = next.take() {
                lowest[node as usize] = open.len() as u32;
                path.push((open.len() as u32, 0_u32));
                open.push(node);
            }
            let Some((place, followed)) = path.last_mut() else { break };
            let node = open[*place as usize];
            match edges.from(node).get(*followed as usize) {
                Some(&(_, target)) if lowest[target as usize] == UNSET => next = Some(target),
                Some(&(_, target)) => {
                    lowest[node as usize] = lowest[node as usize].min(lowest[target as usize]);
                    *followed += 1;
                }
                None => {
                    if lowest[node as usize] == *place {
                        visit(&mut open[*place as usize..]);
                        open.drain(*place as usize..).for_each(|at| lowest[at as usize] = CLOSED);
                    }
                    path.pop();
                }
            }
        }
    }
}

/// Gives `report` each cycle. Nodes with one number in `kinds` hold the same kinds of reference.
pub fn find(edges: &Edges, kinds: &[u32], mut report: impl FnMut(&[Hop])) {
    let mut search = Search { edges, marks: vec![Mark::Outside; kinds.len()], seen: Vec::new() };
    let kind = |(node, via): Hop| (kinds[node as usize], via);
    each_tangle(edges, |members| {
        members.sort_unstable();
        members.iter().for_each(|&member| search.marks[member as usize] = Mark::Unseen);
        let mut covered = FxHashSet::default();
        for &start in &*members {
            for &(via, target) in edges.from(start) {
                let is_inside = search.marks[target as usize] != Mark::Outside;
                if is_inside && !covered.contains(&kind((start, via))) {
                    let cycle = search.shortest_cycle((start, via), target);
                    covered.extend(cycle.iter().copied().map(kind));
                    report(&cycle);
                }
            }
        }
        members.iter().for_each(|&member| search.marks[member as usize] = Mark::Outside);
    });
}

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    /// It is not in the tangle at hand.
    Outside,
    Unseen,
    ReachedBy(Hop),
}

struct Search<'a> {
    edges: &'a Edges,
    marks: Vec<Mark>,
    /// The nodes that the current search has reached, nearest first.
    seen: Vec<u32>,
}

impl Search<'_> {
    /// The one that starts with `first`, which leads to `second`.
    fn shortest_cycle(&mut self, first: Hop, second: u32) -> Vec<Hop> {
        let Self { edges, marks, seen } = self;
        let start = first.0 as usize;
        marks[second as usize] = Mark::ReachedBy(first);
        seen.push(second);
        let mut searched = 0;
        while marks[start] == Mark::Unseen {
            let node = seen[searched];
            searched += 1;
            for &(via, target) in edges.from(node) {
                if marks[target as usize] == Mark::Unseen {
                    marks[target as usize] = Mark::ReachedBy((node, via));
                    seen.push(target);
                }
            }
        }
        let arrival = |node: usize| match marks[node] {
            Mark::ReachedBy(hop) => Some(hop),
            _ => None,
        };
        let earlier = |&hop: &Hop| arrival(hop.0 as usize).filter(|_| hop != first);
        let mut cycle = Vec::from_iter(iter::successors(arrival(start), earlier));
        cycle.reverse();
        seen.drain(..).for_each(|node| marks[node as usize] = Mark::Unseen);
        cycle
    }
}
