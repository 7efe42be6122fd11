//! Which of a queue's operations is to start next.
//!
//! Barriers cut the operations into stages, and are stages themselves. Only the earliest stage that
//! has anything left may run: its highest priority first, and then the oldest.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::NSOperation;
use crate::prelude::*;

#[derive(Clone, Copy, PartialEq)]
enum Status {
    Waiting,
    Ready { priority: isize },
    Started,
}

struct Entry {
    operation: Owned<NSOperation>,
    stage: u64,
    status: Status,
}

#[derive(Default)]
pub(super) struct Schedule {
    entries: BTreeMap<u64, Entry>,
    /// Stages, priorities and serial numbers.
    ready: BTreeSet<(u64, Reverse<isize>, u64)>,
    started_count: usize,
    serial: u64,
    stage: u64,
}

impl Schedule {
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Forgets every operation, without touching any.
    pub fn abandon(&mut self) {
        let empty = Self { serial: self.serial, ..Self::default() };
        std::mem::forget(std::mem::replace(self, empty));
    }

    pub fn operations(&self) -> Vec<Owned<NSOperation>> {
        self.entries.values().map(|entry| entry.operation.clone()).collect()
    }

    pub fn newest(&self) -> Option<Owned<NSOperation>> {
        self.entries.values().next_back().map(|entry| entry.operation.clone())
    }

    /// Gives the number that the operation goes by here.
    pub fn add(&mut self, operation: Owned<NSOperation>, is_barrier: bool) -> u64 {
        self.serial += 1;
        let stage = self.stage + u64::from(is_barrier);
        self.stage = stage + u64::from(is_barrier);
        self.entries.insert(self.serial, Entry { operation, stage, status: Status::Waiting });
        self.serial
    }

    fn set_status(&mut self, serial: u64, status: Status) {
        let Some(entry) = self.entries.get_mut(&serial) else { return };
        match std::mem::replace(&mut entry.status, status) {
            Status::Waiting => {}
            Status::Ready { priority } => {
                _ = self.ready.remove(&(entry.stage, Reverse(priority), serial))
            }
            Status::Started => self.started_count -= 1,
        }
        match status {
            Status::Waiting => {}
            Status::Ready { priority } => {
                _ = self.ready.insert((entry.stage, Reverse(priority), serial))
            }
            Status::Started => self.started_count += 1,
        }
    }

    pub fn mark_ready(&mut self, serial: u64, priority: isize) {
        if self.entries.get(&serial).is_some_and(|entry| entry.status != Status::Started) {
            self.set_status(serial, Status::Ready { priority });
        }
    }

    pub fn mark_waiting(&mut self, serial: u64) {
        self.set_status(serial, Status::Waiting);
    }

    pub fn remove(&mut self, serial: u64) -> Option<Owned<NSOperation>> {
        self.mark_waiting(serial);
        self.entries.remove(&serial).map(|entry| entry.operation)
    }

    pub fn start_next(&mut self, width: usize) -> Option<(u64, Owned<NSOperation>)> {
        let &(stage, _, serial) = self.ready.first().filter(|_| self.started_count < width)?;
        self.entries.values().next().filter(|oldest| oldest.stage == stage)?;
        self.set_status(serial, Status::Started);
        Some((serial, self.entries[&serial].operation.clone()))
    }
}
