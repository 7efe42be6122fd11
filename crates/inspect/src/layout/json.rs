//! Layouts for other programs to read. docs/inspect.md describes the format.

use anyhow::Result;
use serde::Serialize;

use super::{members, order};
use crate::types::Member;
use crate::{Class, Program};

#[derive(Serialize)]
struct Layout<'a> {
    name: &'a str,
    superclass: Option<&'a str>,
    instance_size: usize,
    allocated_size: usize,
    ivars: Vec<Field<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    better_order: Option<Vec<&'a str>>,
}

#[derive(Serialize)]
struct Field<'a> {
    name: &'a str,
    r#type: String,
    offset: usize,
    size: usize,
    #[serde(flatten)]
    bits: Option<Bits>,
    #[serde(flatten)]
    ivar: Option<Origin<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    members: Vec<Field<'a>>,
}

#[derive(Serialize)]
struct Bits {
    bit_offset: usize,
    bit_width: usize,
}

#[derive(Serialize)]
struct Origin<'a> {
    declared_in: &'a str,
    encoding: &'a str,
}

pub fn json(program: &Program, classes: &[&Class]) -> Result<String> {
    let layouts = classes.iter().map(|class| {
        let (instance_size, allocated_size) = program.sizes(class.size);
        let ivars = program.all_ivars(class).into_iter().map(|(owner, ivar)| Field {
            ivar: Some(Origin { declared_in: &owner.name, encoding: &ivar.encoding }),
            ..field(&ivar.member, 0)
        });
        Layout {
            name: &class.name,
            superclass: class.superclass.as_deref(),
            instance_size,
            allocated_size,
            ivars: ivars.collect(),
            better_order: order::better(program, class).map(|order| order.names),
        }
    });
    Ok(serde_json::to_string_pretty(&layouts.collect::<Vec<_>>())? + "\n")
}

fn field(member: &Member, base: usize) -> Field<'_> {
    let (start, end) = (base + member.bits().start, base + member.bits().end);
    Field {
        name: &member.name,
        r#type: member.value.declare(""),
        offset: start / 8,
        size: end.div_ceil(8) - start / 8,
        bits: member.bit_width.map(|bit_width| Bits { bit_offset: start % 8, bit_width }),
        ivar: None,
        members: members(member).iter().map(|inner| field(inner, start)).collect(),
    }
}
