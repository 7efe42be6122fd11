//! The program's live objects, and the strong references among them.

use runtime::memory::count;
use runtime::{Class, Id};
use rustc_hash::FxHashMap;

use super::cycles::{self, Hop};
use super::references::{Finder, Via};
use super::{Census, library};
use crate::{is_block, is_users};

pub struct Node {
    pub object: Id,
    pub class: Class,
    pub size: usize,
    /// Each with the index of its target.
    pub edges: Vec<(Via, usize)>,
    /// Whether it is the program's, and not one that the library keeps for itself.
    pub is_reported: bool,
}

pub struct Graph {
    /// The oldest comes first.
    pub nodes: Vec<Node>,
    pub cycles: Vec<Vec<Hop>>,
}

impl Graph {
    pub(super) fn of(census: Census) -> Self {
        let claims = library::claims(|address| census.objects.contains_key(&!address));
        let mut entries: Vec<_> = census.objects.into_iter().collect();
        entries.sort_unstable_by_key(|&(_, (birth, _))| birth);
        let node = |(key, (_, size)): (usize, (usize, usize))| {
            // SAFETY: the object has not been freed.
            let object = unsafe { Id::from_address(!key) }?;
            // The program may have given an object to `free`, which overwrites its isa.
            let is_object = runtime::registry::lock().is_known(object.isa().class());
            let class = (is_object && !count::is_deallocating(object)).then(|| object.class())?;
            let is_reported = is_users(class) || claims.disowns(object);
            Some(Node { object, class, size, edges: Vec::new(), is_reported })
        };
        let mut nodes: Vec<_> = entries.into_iter().filter_map(node).collect();
        let indices: FxHashMap<_, _> =
            nodes.iter().enumerate().map(|(index, node)| (node.object.address(), index)).collect();

        let mut finder = Finder::default();
        for node in &mut nodes {
            let held = finder.held_by(node.object).into_iter();
            node.edges =
                held.filter_map(|(via, address)| Some((via, *indices.get(&address)?))).collect();
        }
        let cycles = cycles::find(&nodes);
        cycles.iter().flatten().for_each(|&(member, _)| nodes[member].is_reported = true);

        let mut waiting: Vec<_> =
            (0..nodes.len()).filter(|&index| nodes[index].is_reported).collect();
        while let Some(index) = waiting.pop() {
            for (_, target) in std::mem::take(&mut nodes[index].edges) {
                let node = &mut nodes[target];
                if !node.is_reported && !claims.is_singleton(node.object) {
                    node.is_reported = true;
                    waiting.push(target);
                }
            }
        }
        Self { nodes, cycles }
    }
}

impl Node {
    /// Its class, or for a block, where it was written.
    pub fn kind(&self) -> String {
        if !is_block(self.class) {
            return self.class.to_string();
        }
        // SAFETY: checked above.
        let code = unsafe { runtime::block::layout(self.object) }.invoke as usize;
        let place = crate::source::of_function(code);
        place.line.as_ref().map_or("block".into(), |line| format!("block at {line}"))
    }
}
