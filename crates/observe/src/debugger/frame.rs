//! `objc frame`: a frame's words from the highest address down, as its locals were declared.

use std::ops::Range;

use bytemap::{Ink, Table};
use rustc_hash::FxHashMap;

use super::value::Inspector;
use super::{Answer, number};
use crate::memory::WORD;
use crate::source;

/// A larger frame is refused.
const LARGEST: usize = 1 << 24;

struct Variable<'a> {
    addresses: Range<usize>,
    is_object: bool,
    declaration: &'a str,
    value: &'a str,
}

fn parse(line: &str) -> Result<Variable<'_>, String> {
    let [address, size, kind, declaration, value] = line.splitn(5, '\t').collect::<Vec<_>>()[..]
    else {
        return Err(format!("{line} is not a variable"));
    };
    let addresses = number(address)?..number(address)? + number(size)?;
    Ok(Variable { addresses, is_object: kind == "object", declaration, value })
}

impl Inspector {
    /// Each variable is its address, its size, `object` or `plain`, its declaration and its value.
    pub fn frame_text(&self, frame: Range<usize>, variables: &[&str]) -> Answer {
        if frame.len() > LARGEST {
            return Err(format!("the frame has {} bytes, which is too many to list", frame.len()));
        }
        let variables: Vec<_> = variables.iter().copied().map(parse).collect::<Result<_, _>>()?;
        let addresses = frame.clone().step_by(WORD);
        let slots: Vec<_> = addresses.zip(self.memory.words(frame.clone())).collect();
        let (readings, notes) = self.objects_among(&slots, &variables);

        let mut table = Table::new(["address", "word", "variable", "holds", "as an object"], 0);
        for &(address, word) in slots.iter().rev() {
            let overlaps = |variable: &&Variable| {
                variable.addresses.start < address + WORD && address < variable.addresses.end
            };
            let here: Vec<_> = variables.iter().filter(overlaps).collect();
            let reading = readings.get(&address).cloned().unwrap_or_default();
            // A large variable gets one row.
            if reading.is_empty()
                && here.first().is_some_and(|first| first.addresses.start < address)
            {
                continue;
            }
            let join = |part: fn(&&Variable) -> String| {
                here.iter().map(part).collect::<Vec<_>>().join(", ")
            };
            let (mut name, mut holds) =
                (join(|it| it.declaration.into()), join(|it| it.value.into()));
            if address + WORD == frame.end {
                let caller = source::of_call(word);
                (name, holds) = ("(return address)".into(), caller.function.clone());
            } else if here.is_empty() && address + 2 * WORD == frame.end && word >= frame.end {
                name = "(caller's frame pointer)".into();
            } else if let Some(target) = variables.iter().find(|it| it.addresses.start == word) {
                holds = format!("the address of {}", target.declaration);
            } else if let Some(meaning) = self.meaning(word, here.iter().any(|it| it.is_object)) {
                holds = meaning;
            }
            table.push([
                (Ink::Faint, format!("{address:#x}")),
                (Ink::Plain, format!("{word:#018x}")),
                (if here.is_empty() { Ink::Faint } else { Ink::Green }, name),
                (Ink::Plain, holds),
                (Ink::Magenta, reading),
            ]);
        }
        Ok(table.text(self.colour) + &notes)
    }

    /// A slot that holds a class, and whose address a variable holds, is an object. Gives what each
    /// slot is to such an object, and a sentence on each.
    fn objects_among(
        &self,
        slots: &[(usize, usize)],
        variables: &[Variable],
    ) -> (FxHashMap<usize, String>, String) {
        let (mut readings, mut notes) = (FxHashMap::default(), String::new());
        for &(address, word) in slots {
            let points_here = |it: &Variable| self.memory.word(it.addresses.start) == Some(address);
            let Some(class) = self.class_of_isa(word).filter(|_| variables.iter().any(points_here))
            else {
                continue;
            };
            for field in self.fields(class, &[]) {
                let offset = field.bits.start / 8;
                let label = format!("{class} +{offset}: {}", field.declaration);
                readings.entry(address + offset / WORD * WORD).or_insert(label);
            }
            let note = format!(
                "{address:#x} starts with the class {class}, so it is an instance of it, whose ivars are the slots above."
            );
            notes += &format!("\n{}\n", self.paint(Ink::Plain, note));
        }
        (readings, notes)
    }
}
