//! The diagram in Graphviz's language.

use super::{Line, LineKind, rows};
use crate::svg::escape;
use crate::{Class, Program};

const PREAMBLE: &str = r##"digraph classes {
  graph [rankdir=BT, bgcolor=white, nodesep=0.6, ranksep=0.5]
  node [shape=box, style="rounded,filled", fontname=monospace, fontsize=11]
  edge [color="#424a53", fontname=monospace, fontsize=9]
"##;
const ISA: &str = r##"label=isa, style=dashed, color="#8250df", fontcolor="#8250df""##;

pub fn dot(program: &Program, classes: &[&Class]) -> String {
    let rows = rows(program, classes);
    let nodes = |row: usize| {
        let name =
            rows[row].class.name.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n");
        [format!("\"{name} instance\""), format!("\"{name}\""), format!("\"{name} metaclass\"")]
    };
    let mut lines = vec!["nil [shape=plaintext, style=\"\"]".to_owned()];
    for (index, row) in rows.iter().enumerate() {
        let ([instance, class, metaclass], name) = (nodes(index), &row.class.name);
        let size = format!("instance, {} bytes", row.instance_size);
        let [superclass, meta_superclass] = match row.superclass.map(nodes) {
            Some([_, class, metaclass]) => [class, metaclass],
            None => ["nil".into(), class.clone()],
        };
        let loose = if row.superclass.is_none() { ", constraint=false" } else { "" };
        lines.extend([
            format!("{instance} [fillcolor=\"#d8f8e1\", label={}]", label(name, &size, &[])),
            format!(
                "{class} [fillcolor=\"#ddf0ff\", label={}]",
                label(name, "class", &row.methods[0])
            ),
            format!(
                "{metaclass} [fillcolor=\"#f1e6ff\", label={}]",
                label(name, "metaclass", &row.methods[1])
            ),
            format!("{{ rank=same; {instance}; {class}; {metaclass} }}"),
            format!("{instance} -> {class} [{ISA}]"),
            format!("{class} -> {metaclass} [{ISA}]"),
            format!("{metaclass} -> {} [{ISA}, constraint=false]", nodes(row.root)[2]),
            format!("{class} -> {superclass} [label=superclass]"),
            format!("{metaclass} -> {meta_superclass} [label=superclass{loose}]"),
        ]);
    }
    format!("{PREAMBLE}  {}\n}}\n", lines.join("\n  "))
}

fn label(name: &str, kind: &str, methods: &[Line]) -> String {
    // Graphviz reads a backslash as an escape even in this kind of label.
    let escape = |text: &str| escape(text).replace('\\', "\\\\");
    let mut label = format!("<<b>{}</b><br/>{kind}<br/>", escape(name));
    for Line { text, category, kind } in methods {
        label += &match kind {
            LineKind::Found => escape(text),
            LineKind::Hidden => format!("<s>{}</s>", escape(text)),
            LineKind::BuiltIn => format!("<i>{}</i>", escape(text)),
        };
        if let Some(category) = category {
            label += &format!(r##" <font color="#9a6700">({})</font>"##, escape(category));
        }
        label += r#"<br align="left"/>"#;
    }
    label + ">"
}
