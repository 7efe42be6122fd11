//! Classes as C: just their structs, or clang's rewrite of a whole file.

mod declarations;
mod full;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use crate::types::{Kind, Member, Record, Type};
use crate::{Class, Program};
use declarations::{Declarations, Lowered, identifier};
pub use full::full;

/// The `_IMPL` structs of the classes and their superclasses, with every type that they need.
pub fn structs(program: &Program, classes: &[&Class]) -> String {
    let mut declarations = Declarations::new(program.arch);
    let mut structs = HashMap::<&str, Arc<Type>>::new();
    let mut text = String::new();
    for class in program.with_ancestors(classes) {
        let (size, allocated) = program.sizes(class.size);
        let name = identifier(&class.name);
        text += &format!("\n// {name}: instance size {size}, {allocated} allocated.\n");

        let superclass = class.superclass.as_deref().map(|name| (identifier(name), &structs[name]));
        let own_start = class.ivars.first().map_or(size * 8, |ivar| ivar.member.first_bit);
        let mut members = match superclass {
            Some((above, value)) if value.size * 8 <= own_start => {
                let name = format!("{above}_IVARS");
                vec![Member { name, value: value.clone(), first_bit: 0, bit_width: None }]
            }
            Some((above, value)) => {
                text += &format!(
                    "// Its ivars begin at {}, in the tail padding of struct {above}_IMPL ({} bytes).\n\
                     // Embedding that would give wrong offsets, so the inherited fields are listed.\n",
                    own_start / 8,
                    value.size,
                );
                inherited(program, class)
            }
            None => Vec::new(),
        };
        members.extend(class.ivars.iter().map(|ivar| ivar.member.clone()));
        rename_repeats(&mut members);

        let tag = format!("{name}_IMPL");
        let (body, alignment) = declarations.body(&members, false, size, true);
        text += &format!("struct {tag} {body};\n");
        let value = Type::new(tag, size, Kind::Record(Record::new(false, None)));
        declarations.assume(&value, Lowered { value: value.clone(), alignment });
        structs.insert(&class.name, value);
    }
    let arch = program.arch;
    format!(
        "// Instances as C structs on {arch}, with each field's offset.\n\n{}{text}",
        declarations.text()
    )
}

/// The ivars from all the classes above.
fn inherited(program: &Program, class: &Class) -> Vec<Member> {
    let ivars = program.all_ivars(class).into_iter().filter(|(owner, _)| owner.name != class.name);
    ivars.map(|(_, ivar)| ivar.member.clone()).collect()
}

/// A subclass may reuse the name of an ivar that it cannot see. The last one keeps the name.
fn rename_repeats(members: &mut [Member]) {
    let mut seen = HashSet::new();
    for member in members.iter_mut().rev() {
        while !seen.insert(member.name.clone()) {
            member.name += "_inherited";
        }
    }
}
