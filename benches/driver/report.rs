//! The results as tables, for a terminal or in Markdown.

use std::fmt::Write;
use std::iter;

use crate::case::{Case, Outcome, Value};
use crate::group::{GROUPS, Group};
use crate::implementation::Implementation;

pub struct Report {
    pub sections: Vec<Section>,
    implementations: Vec<&'static str>,
}

pub struct Section {
    pub title: &'static str,
    /// The cases, and then their geometric mean if there are several.
    pub rows: Vec<Row>,
}

pub struct Row {
    pub name: String,
    /// What the chart calls the line that it is on.
    pub family: String,
    results: Vec<String>,
    pub ratio: Option<f64>,
    pub goal: Option<f64>,
}

impl Row {
    /// Judged by the ratio as it is shown.
    pub fn misses_goal(&self) -> bool {
        self.ratio.zip(self.goal).is_some_and(|(ratio, goal)| ratio + 0.005 < goal)
    }

    fn cells(&self) -> Vec<String> {
        let ratio = self.ratio.map_or(String::new(), |ratio| format!("{ratio:.2}x"));
        let verdict = if self.misses_goal() { "missed " } else { "" };
        let goal = self.goal.map_or(String::new(), |goal| format!("{verdict}{goal}x"));
        iter::once(self.name.clone())
            .chain(self.results.iter().cloned())
            .chain([ratio, goal])
            .collect()
    }
}

impl Section {
    fn new(group: &Group, cases: &[Case]) -> Option<Self> {
        let row = |case: &Case| Row {
            name: case.name.clone(),
            family: case.family(),
            results: case.entries.iter().map(|entry| show(entry.outcome)).collect(),
            ratio: case.ratio(),
            goal: case.goal,
        };
        let mut rows: Vec<_> =
            cases.iter().filter(|case| case.group().name == group.name).map(row).collect();
        let blanks = vec![String::new(); rows.first()?.results.len()];
        let logarithms: Vec<_> = rows.iter().filter_map(|row| row.ratio).map(f64::ln).collect();
        if logarithms.len() > 1 {
            rows.push(Row {
                name: format!("geometric mean of {}", logarithms.len()),
                family: "geometric mean".into(),
                results: blanks,
                ratio: Some((logarithms.iter().sum::<f64>() / logarithms.len() as f64).exp()),
                goal: group.mean_goal,
            });
        }
        Some(Self { title: group.title, rows })
    }
}

impl Report {
    pub fn new(implementations: &[Implementation], cases: &[Case]) -> Self {
        Self {
            sections: GROUPS.iter().filter_map(|group| Section::new(group, cases)).collect(),
            implementations: implementations.iter().map(|it| it.kind.name()).collect(),
        }
    }

    /// The heading, and then the rows.
    fn table(&self, section: &Section) -> Vec<Vec<String>> {
        let heading = iter::once(section.title)
            .chain(self.implementations.iter().copied())
            .chain(["ratio", "goal"]);
        iter::once(heading.map(String::from).collect())
            .chain(section.rows.iter().map(Row::cells))
            .collect()
    }

    pub fn text(&self) -> String {
        let tables: Vec<_> = self.sections.iter().map(|section| self.table(section)).collect();
        let width = |column: usize| {
            tables.iter().flatten().map(|cells| cells[column].chars().count()).max().unwrap_or(0)
        };
        let mut text = String::new();
        for table in &tables {
            for cells in table {
                _ = write!(text, "\n{:1$}", cells[0], width(0));
                for (column, cell) in cells.iter().enumerate().skip(1) {
                    _ = write!(text, "  {cell:>0$}", width(column));
                }
            }
            text.push('\n');
        }
        let rows = || self.sections.iter().flat_map(|section| &section.rows);
        let judged = rows().filter(|row| row.ratio.and(row.goal).is_some()).count();
        let met = judged - rows().filter(|row| row.misses_goal()).count();
        text + &format!(
            "\nA ratio is the best peer's figure over isakit's. Goals met: {met} of {judged}.\n"
        )
    }

    pub fn markdown(&self) -> String {
        let escape = |cell: &String| {
            cell.chars()
                .flat_map(|c| r"\|*_<[`&".contains(c).then_some('\\').into_iter().chain([c]))
                .collect::<String>()
        };
        let line = |cells: &Vec<String>| {
            format!("| {} |\n", Vec::from_iter(cells.iter().map(escape)).join(" | "))
        };
        let tables = self.sections.iter().map(|section| {
            let mut lines: Vec<_> = self.table(section).iter().map(line).collect();
            lines.insert(1, format!("|---|{}\n", "--:|".repeat(self.implementations.len() + 2)));
            lines.concat()
        });
        Vec::from_iter(tables).join("\n")
    }
}

fn show(outcome: Outcome) -> String {
    match outcome {
        Outcome::Absent | Outcome::Pending => "-".into(),
        Outcome::Failed => "failed".into(),
        Outcome::Least(Value::Nanoseconds(time)) => scaled(time, 1000.0, ["ns", "µs", "ms", "s"]),
        Outcome::Least(Value::Bytes(size)) => scaled(size, 1024.0, ["B", "KiB", "MiB", "GiB"]),
    }
}

/// Three significant digits, in the largest unit that leaves at least 1.
fn scaled(number: f64, step: f64, units: [&str; 4]) -> String {
    let power = (number.log(step) as usize).min(units.len() - 1);
    let number = number / step.powi(power as i32);
    let decimals = 2_usize.saturating_sub(number.log10() as usize);
    format!("{number:.decimals$} {}", units[power])
}
