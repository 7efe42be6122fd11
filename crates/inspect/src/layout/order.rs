//! An order of a class's own ivars that wastes fewer bytes.

use std::cmp::Reverse;
use std::collections::{BTreeMap, VecDeque};

use abi::layout;

use crate::program::Ivar;
use crate::target::Shape;
use crate::{Arch, Class, Program};

pub struct Order<'a> {
    pub names: Vec<&'a str>,
    /// Where the ivars would end.
    used: usize,
}

pub fn advice(program: &Program, class: &Class) -> Option<String> {
    let Order { names, used } = better(program, class)?;
    let ((old_size, old_allocated), (size, allocated)) =
        (program.sizes(class.size), program.sizes(used));
    let allocation = match old_allocated - allocated {
        0 => format!("still {allocated} allocated"),
        saved => format!("{allocated} allocated, which saves {saved} bytes"),
    };
    let names = names.join(", ");
    Some(format!(
        "A better order: {names}. Instance size {size} instead of {old_size}, and {allocation}."
    ))
}

/// An order that lowers the instance size.
pub fn better<'a>(program: &'a Program, class: &'a Class) -> Option<Order<'a>> {
    let superclass = program.superclass(class)?;
    let first = class.ivars.first().filter(|_| !class.is_hand_aligned)?;
    // A flexible array must stay last.
    class.ivars.last().filter(|last| last.member.value.size > 0)?;
    // The compiler began at the end of the superclass as it saw it. If ivars were hidden from it,
    // that end is known only to within the first ivar's padding.
    let compiled = class.start - class.slide;
    let lowest = compiled.saturating_sub(first.alignment - 1).max(program.arch.word());
    let is_visible = |above: &Class| match above.file {
        Some(_) => above.ivars.is_empty() || above.file == class.file && above.slide == 0,
        None => above.size <= program.arch.word(),
    };
    let is_exact = class.slide == 0 && program.ancestry(superclass).all(is_visible);
    let highest = compiled.min(superclass.size);
    let starts = if is_exact { highest } else { lowest.min(highest) }..=highest;

    let used = |order: &[&Ivar], start: usize| {
        let mut places = order.iter().scan(start * 8, |end, ivar| {
            let bits = program.arch.place(*end, shape(program.arch, ivar));
            *end = bits.end;
            Some(bits)
        });
        let first = places.next().unwrap_or_default();
        let end = places.last().map_or(first.end, |last| last.end).div_ceil(8);
        end + layout::slide(
            first.start / 8,
            superclass.size,
            order.iter().map(|ivar| ivar.alignment),
        )
    };
    // Unnamed bit-fields space ivars out on purpose.
    let declared: Vec<_> = class.ivars.iter().collect();
    (used(&declared, compiled) == class.size).then_some(())?;

    let mut by_alignment = declared.clone();
    by_alignment.sort_by_key(|ivar| (ivar.member.bit_width.is_some(), Reverse(ivar.alignment)));
    let orders = [by_alignment, tightest(program.arch, &declared, highest)].map(|order| Order {
        used: starts.clone().map(|start| used(&order, start)).fold(0, usize::max),
        names: order.iter().map(|ivar| &*ivar.member.name).collect(),
    });
    let best = orders.into_iter().min_by_key(|order| program.sizes(order.used))?;
    (program.sizes(best.used) < program.sizes(class.size)).then_some(best)
}

/// Takes at each step the ivar that needs the least padding, and of those the most aligned.
fn tightest<'a>(arch: Arch, ivars: &[&'a Ivar], start: usize) -> Vec<&'a Ivar> {
    let mut queues = BTreeMap::<_, VecDeque<&Ivar>>::new();
    for ivar in ivars {
        let key = (ivar.member.bit_width.is_some(), Reverse(ivar.alignment));
        queues.entry(key).or_default().push_back(ivar);
    }
    let mut end = start * 8;
    let next = || {
        let waiting = queues.values_mut().filter(|queue| !queue.is_empty());
        let ivar = waiting
            .min_by_key(|queue| arch.place(end, shape(arch, queue[0])).start)?
            .pop_front()?;
        end = arch.place(end, shape(arch, ivar)).end;
        Some(ivar)
    };
    std::iter::from_fn(next).collect()
}

/// Metadata has the alignment that a type prefers, and 32-bit processors give a `double` less.
fn shape(arch: Arch, ivar: &Ivar) -> Shape {
    Shape::of(&ivar.member, if ivar.alignment == 8 { arch.word() } else { ivar.alignment })
}
