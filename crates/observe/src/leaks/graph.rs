//! The program's live objects, and the strong references among them.
//!
//! There may be many millions, so they are numbered, oldest first, and kept in flat lists.

use runtime::memory::count;
use runtime::{Class, Id};
use rustc_hash::FxHashMap;

use super::census::Census;
use super::cycles::{self, Edges};
use super::library;
use super::references::{Finder, Via};
use crate::{is_block, is_users};

/// What the report tells objects apart by.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Kind {
    pub class: Class,
    /// For a block, the address of its code.
    code: Option<usize>,
}

/// An object's place in `Findings::kinds`, and how it holds the next in a cycle.
pub type Step = (u32, Via);

#[derive(Default)]
pub struct Findings {
    /// Each with the count and the bytes of those that are the program's, and not the library's own.
    pub kinds: Vec<(Kind, usize, usize)>,
    /// How many cycles take each path.
    pub cycles: FxHashMap<Vec<Step>, usize>,
}

impl Findings {
    pub fn of(mut census: Census) -> Self {
        let claims = library::claims(&census);
        // SAFETY: the objects of the census have not been freed.
        let at = |address| unsafe { Id::from_address(address) };
        let addresses = census.settle(|address| at(address).is_some_and(is_alive));
        let objects = Vec::from_iter(addresses.into_iter().filter_map(at));

        let mut findings = Self::default();
        let (mut places, mut finder) = (FxHashMap::default(), Finder::default());
        let (mut kinds, mut edges) = (Vec::with_capacity(objects.len()), Edges::default());
        for &object in &objects {
            let kind = Kind::of(object);
            kinds.push(*places.entry(kind).or_insert_with(|| {
                findings.kinds.push((kind, 0, 0));
                findings.kinds.len() as u32 - 1
            }));
            let held = finder.held_by(object).iter();
            edges.push(held.filter_map(|&(via, address)| Some((via, census.rank(address)?))));
        }

        let is_programs = |&object: &Id| is_users(object.class()) || claims.disowns(object);
        let mut is_reported = Vec::from_iter(objects.iter().map(is_programs));
        cycles::find(&edges, &kinds, |cycle| {
            cycle.iter().for_each(|&(member, _)| is_reported[member as usize] = true);
            let steps = cycle.iter().map(|&(member, via)| (kinds[member as usize], via));
            *findings.cycles.entry(steps.collect()).or_default() += 1;
        });

        // A static may hold a singleton, or only be the start of a table such as that of associations.
        let mut holders = FxHashMap::<_, usize>::default();
        for target in edges.targets().filter(|&node| claims.is_in_static(objects[node as usize])) {
            *holders.entry(target).or_default() += 1;
        }
        let is_singleton = |node: u32| {
            holders.get(&node).is_some_and(|&known| count::get(objects[node as usize]) > known)
        };

        let mut waiting =
            Vec::from_iter((0..objects.len() as u32).filter(|&node| is_reported[node as usize]));
        while let Some(node) = waiting.pop() {
            let (_, count, bytes) = &mut findings.kinds[kinds[node as usize] as usize];
            *count += 1;
            *bytes += census.size(objects[node as usize].address()).unwrap_or(0);
            for &(_, target) in edges.from(node) {
                let is_reported = &mut is_reported[target as usize];
                if !*is_reported && !is_singleton(target) {
                    *is_reported = true;
                    waiting.push(target);
                }
            }
        }
        findings
    }
}

/// The program may have given an object to `free`, which overwrites its isa.
fn is_alive(object: Id) -> bool {
    let is_object = runtime::registry::lock().is_known(object.isa().class());
    is_object && !count::is_deallocating(object)
}

impl Kind {
    fn of(object: Id) -> Self {
        let class = object.class();
        // SAFETY: it is called only for a block.
        let code = || unsafe { runtime::block::layout(object) }.invoke as usize;
        Self { class, code: is_block(class).then(code) }
    }

    /// Its class, or for a block, where it was written.
    pub fn name(self) -> String {
        let Some(code) = self.code else { return self.class.to_string() };
        let place = crate::source::of_function(code);
        place.line.as_ref().map_or("block".into(), |line| format!("block at {line}"))
    }
}
