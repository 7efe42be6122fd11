//! The lines of the trace, and the names that objects go by in them.

use std::cell::Cell;
use std::sync::LazyLock;

use bytemap::Ink;
use runtime::{Class, Id};
use rustc_hash::FxHashMap;
use sys::{Mutex, MutexGuard};

use super::nesting::{self, Origin};
use crate::output::{self, paint};

const MARGIN: usize = 16;
/// Deeper lines give their depth as a number, so that a trace grows no faster than its run.
const DEEPEST: usize = 32;

#[derive(Default)]
struct Story {
    names: FxHashMap<Id, String>,
    births: FxHashMap<Class, usize>,
    threads: usize,
}

/// It comes after the weak table in the lock order, and before the table of counts.
static STORY: LazyLock<Mutex<Story>> = LazyLock::new(Mutex::default);

/// The right to write the next line. No other thread's story goes on while it is held.
pub struct Line {
    story: MutexGuard<'static, Story>,
    pub origin: Origin,
}

pub fn line() -> Line {
    let origin = nesting::origin();
    output::flush_program();
    Line { story: STORY.lock(), origin }
}

impl Line {
    /// Gives a new object its name, as in `Person#1`.
    pub fn christen(&mut self, object: Id) {
        let class = object.class();
        let number = self.story.births.entry(class).and_modify(|count| *count += 1).or_insert(1);
        let name = format!("{class}#{number}");
        self.story.names.insert(object, name);
    }

    pub fn name(&self, object: Id) -> String {
        let unnamed = || format!("<{} {object:p}>", object.class());
        paint(Ink::Blue, self.story.names.get(&object).cloned().unwrap_or_else(unnamed))
    }

    pub fn forget(&mut self, object: Id) {
        self.story.names.remove(&object);
    }

    pub fn tell(mut self, text: &str) {
        let Origin { depth, line, .. } = self.origin;
        let line = line.unwrap_or_default();
        let gap = " ".repeat(MARGIN.saturating_sub(bytemap::width(line)));
        let margin = paint(Ink::Faint, format_args!("{gap}{line} │"));
        let thread = match self.thread_number() {
            1 => String::new(),
            number => paint(Ink::Magenta, format_args!("[thread {number}] ")),
        };
        let indent = "  ".repeat(depth.min(DEEPEST));
        let deep = if depth > DEEPEST { format!("({depth} deep) ") } else { String::new() };
        output::write(&format!("{margin} {thread}{indent}{deep}{text}\n"));
    }

    /// In order of appearance. The main thread comes first, since it tells of the loads.
    fn thread_number(&mut self) -> usize {
        thread_local!(static NUMBER: Cell<usize> = const { Cell::new(0) });
        if NUMBER.get() == 0 {
            self.story.threads += 1;
            NUMBER.set(self.story.threads);
        }
        NUMBER.get()
    }
}
