//! Where each byte of an instance goes: as text, as JSON and as a picture.

mod json;
mod order;
mod picture;

use bytemap::{ByteMap, Field, Ink, Role};

use crate::types::Member;
use crate::{Class, Program};
pub use json::json;
pub use picture::picture;

/// A struct with more members than this, at all depths, is shown as one field.
const MAX_MEMBERS: usize = 256;

pub fn text(program: &Program, classes: &[&Class], colour: bool) -> String {
    let section = |class: &&Class| {
        let map = byte_map(program, class);
        let heading = Ink::Bold.paint(&title(class), colour);
        let arch = Ink::Faint.paint(&format!("({})", program.arch), colour);
        let lines = [map.summary()].into_iter().chain(notes(program, class));
        let lines: String =
            lines.map(|line| format!("  {}\n", Ink::Plain.paint(&line, colour))).collect();
        format!("{heading} {arch}\n{}{lines}", map.text(None, colour))
    };
    classes.iter().map(section).collect::<Vec<_>>().join("\n")
}

fn title(class: &Class) -> String {
    match &class.superclass {
        Some(superclass) => format!("{} : {superclass}", class.name),
        None => class.name.clone(),
    }
}

fn byte_map(program: &Program, class: &Class) -> ByteMap {
    let fields = program.all_ivars(class).into_iter().map(|(owner, ivar)| {
        let role = match () {
            () if is_isa(program, &ivar.member) => Role::Isa,
            () if owner.name == class.name => Role::Own,
            () => Role::Inherited,
        };
        field(&ivar.member, 0, role, &owner.name)
    });
    let (instance_size, allocated_size) = program.sizes(class.size);
    ByteMap { fields: fields.collect(), instance_size, allocated_size }
}

fn is_isa(program: &Program, ivar: &Member) -> bool {
    ivar.bits() == (0..program.arch.word() * 8)
}

fn field(member: &Member, base: usize, role: Role, owner: &str) -> Field {
    let bits = member.bits().start + base..member.bits().end + base;
    Field {
        name: member.name.clone(),
        type_name: member.value.declare(""),
        declaration: member.declaration(),
        owner: owner.into(),
        role,
        members: members(member)
            .iter()
            .map(|inner| field(inner, bits.start, role, owner))
            .collect(),
        bits,
        ..Field::default()
    }
}

/// Those worth showing, placed from the start of their struct.
fn members(member: &Member) -> &[Member] {
    let record = member.value.record().filter(|record| record.weight <= MAX_MEMBERS);
    record.and_then(|record| record.members.as_deref()).unwrap_or_default()
}

/// What the map alone does not tell.
fn notes(program: &Program, class: &Class) -> Vec<String> {
    let mut notes = Vec::new();
    if let (Some(superclass), 1.., [_, ..]) = (&class.superclass, class.slide, &class.ivars[..]) {
        notes.push(format!(
            "Its ivars slid by {}: {superclass} is larger than it looked to the compiler.",
            bytes(class.slide)
        ));
    }
    for Class { name, is_stub, hides_ivars, .. } in program.ancestry(class) {
        if *hides_ivars {
            let arch = program.arch;
            notes.push(format!(
                "{name}'s own ivars are in no header, so on {arch} they are left out."
            ));
        } else if *is_stub && *name == class.name {
            notes.push(format!(
                "{name}'s @implementation was not given, so it is taken to be empty."
            ));
        } else if *is_stub {
            notes.push(format!("{name}'s @implementation was not given, and may add ivars."));
        }
    }
    if class.superclass.is_none()
        && !class.ivars.first().is_some_and(|ivar| is_isa(program, &ivar.member))
    {
        notes.push("It declares no isa, yet the runtime keeps one in the first word.".into());
    }
    notes.extend(order::advice(program, class));
    notes
}

fn bytes(count: usize) -> String {
    format!("{count} byte{}", if count == 1 { "" } else { "s" })
}
