//! Who observes what. Nothing here runs user code, so all of it may be used under a lock, provided
//! that the observations that it gives back are dropped afterwards.

use std::collections::VecDeque;
use std::hash::BuildHasher;
use std::sync::atomic::{Ordering, fence};

use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::observation::{Observation, Subject};
use crate::prelude::*;
use crate::string::Chars;

pub(super) type Observations = SmallVec<Owned<Observation>, 2>;

/// A subject's observations, oldest first. A post takes a reference to the list, and one that is
/// shared in that way is copied before it is changed.
#[class(extends = Object, name = "__NSObserverList", state = Shared<VecDeque<Owned<Observation>>>)]
pub struct List;

impl List {
    fn new(observations: VecDeque<Owned<Observation>>) -> Owned<Self> {
        Self::create(Shared::new(observations))
    }

    pub(super) fn observations(&self) -> bridge::ReadGuard<'_, VecDeque<Owned<Observation>>> {
        self.state().read()
    }
}

struct Entry {
    subject: Subject,
    list: Owned<List>,
}

impl Entry {
    /// No observation is freed here: the post that shares the list, or the copy, has them all.
    fn edit<R>(&mut self, edit: impl FnOnce(&mut VecDeque<Owned<Observation>>) -> R) -> R {
        if runtime::memory::count::get(self.list.id()) > 1 {
            self.list = List::new(self.list.state().peek(Clone::clone));
        }
        fence(Ordering::Acquire);
        edit(&mut self.list.state().write())
    }
}

#[inline]
fn hash_of(name_hash: usize, sender: usize) -> u64 {
    FxBuildHasher.hash_one((name_hash, sender))
}

impl Subject {
    fn hash(&self) -> u64 {
        hash_of(self.name_hash, self.sender)
    }

    #[inline]
    fn has_name(&self, name: Chars) -> bool {
        self.name.as_ref().is_some_and(|own| own.contents().chars() == name)
    }

    /// Nearly every name is one constant, so this spares a look at the characters.
    #[inline(always)]
    fn is_named_by(&self, string: &NSString) -> bool {
        self.name.as_ref().is_some_and(|own| own.is(string))
    }

    fn is(&self, other: &Self) -> bool {
        self.sender == other.sender
            && other.name.as_ref().map_or(self.name.is_none(), |name| {
                self.is_named_by(name) || self.has_name(name.contents().chars())
            })
    }

    /// The index in `Registry::counts`.
    fn kind(&self) -> usize {
        usize::from(self.name.is_some()) * 2 + usize::from(self.sender != 0)
    }
}

#[derive(Default)]
pub struct Registry {
    by_subject: HashTable<Entry>,
    by_observer: FxHashMap<usize, Observations>,
    /// The observations of: anything, a sender, a name, and both.
    counts: [usize; 4],
    /// Dead observations are swept out whenever the number of all has doubled.
    count_after_sweep: usize,
    pub(super) serial: u64,
}

impl Registry {
    /// Gives back dead observations.
    pub(super) fn add(&mut self, observation: &Observation) -> Observations {
        let subject = &observation.state().subject;
        self.by_subject
            .entry(subject.hash(), |entry| entry.subject.is(subject), |entry| entry.subject.hash())
            .or_insert_with(|| Entry { subject: subject.clone(), list: List::new(VecDeque::new()) })
            .into_mut()
            .edit(|list| list.push_back(observation.retain()));
        self.by_observer
            .entry(observation.observer_address())
            .or_default()
            .push(observation.retain());
        self.counts[subject.kind()] += 1;
        let mut dead = Observations::new();
        if self.counts.iter().sum::<usize>() > 2 * self.count_after_sweep {
            self.by_observer.retain(|_, own| Self::move_out(own, Observation::is_dead, &mut dead));
            dead.iter().for_each(|observation| self.unlist(observation));
            self.count_after_sweep = self.counts.iter().sum();
        }
        dead
    }

    /// Says whether any are left.
    fn move_out(
        own: &mut Observations,
        is_meant: impl Fn(&Observation) -> bool,
        moved: &mut Observations,
    ) -> bool {
        own.retain(|observation| {
            let is_meant = is_meant(observation);
            moved.extend(is_meant.then(|| observation.clone()));
            !is_meant
        });
        !own.is_empty()
    }

    fn remove_where(
        &mut self,
        observer: usize,
        is_meant: impl Fn(&Observation) -> bool,
    ) -> Observations {
        let mut removed = Observations::new();
        if self
            .by_observer
            .get_mut(&observer)
            .is_some_and(|own| !Self::move_out(own, is_meant, &mut removed))
        {
            self.by_observer.remove(&observer);
        }
        removed.iter().for_each(|observation| self.unlist(observation));
        removed
    }

    /// Removes an observer's observations, of this name and sender if they are given.
    pub(super) fn remove(
        &mut self,
        observer: usize,
        name: Option<Chars>,
        sender: usize,
    ) -> Observations {
        self.remove_where(observer, |observation| {
            let subject = &observation.state().subject;
            name.is_none_or(|name| subject.has_name(name))
                && (sender == 0 || subject.sender == sender)
        })
    }

    /// Removes an observer's dead observations.
    pub(super) fn remove_dead(&mut self, observer: usize) -> Observations {
        self.remove_where(observer, Observation::is_dead)
    }

    fn unlist(&mut self, observation: &Observation) {
        let (subject, serial) = (&observation.state().subject, observation.state().serial);
        observation.mark_removed();
        self.counts[subject.kind()] -= 1;
        let Ok(mut entry) =
            self.by_subject.find_entry(subject.hash(), |entry| entry.subject.is(subject))
        else {
            return;
        };
        let is_empty = entry.get_mut().edit(|list| {
            list.remove(list.partition_point(|other| other.state().serial < serial));
            list.is_empty()
        });
        if is_empty {
            entry.remove();
        }
    }

    /// Those who are to hear of `string`, whose characters are `name`, in the order in which they were added.
    #[inline(always)]
    pub(super) fn find(
        &self,
        string: &NSString,
        name: Chars,
        name_hash: usize,
        sender: usize,
    ) -> Option<Owned<List>> {
        let named = |name_hash, sender| {
            let is_it = |Entry { subject, .. }: &Entry| {
                subject.sender == sender && (subject.is_named_by(string) || subject.has_name(name))
            };
            self.by_subject.find(hash_of(name_hash, sender), is_it)
        };
        let [anything, senders, _, pairs] = self.counts;
        if anything == 0 && (sender == 0 || senders + pairs == 0) {
            return named(name_hash, 0).map(|entry| entry.list.clone());
        }
        let nameless = |sender| {
            let is_it =
                |entry: &Entry| entry.subject.sender == sender && entry.subject.name.is_none();
            self.by_subject.find(hash_of(0, sender), is_it)
        };
        let senders = &[0, sender][..1 + usize::from(sender != 0)];
        let entries =
            senders.iter().flat_map(|&sender| [named(name_hash, sender), nameless(sender)]);
        merge(&entries.flatten().collect::<SmallVec<_, 4>>())
    }
}

fn merge(entries: &[&Entry]) -> Option<Owned<List>> {
    if entries.len() < 2 {
        return entries.first().map(|entry| entry.list.clone());
    }
    let mut all = Vec::new();
    entries.iter().for_each(|entry| all.extend(entry.list.observations().iter().cloned()));
    all.sort_by_key(|observation| observation.state().serial);
    Some(List::new(all.into()))
}
