//! The groups of cases, and their goals as ratios to the best peer.

/// How a group's programs are measured.
#[derive(Clone, Copy, PartialEq)]
pub enum Method {
    /// Each holds `BENCH` cases, which time themselves.
    Cases,
    /// The same, after a second thread has started. A case's own goal does not apply.
    ThreadedCases,
    /// The time and the peak memory of the whole process.
    Process,
    /// The time to compile and run it after an edit.
    Edit,
}

pub struct Group {
    pub name: &'static str,
    pub title: &'static str,
    /// Folders in `benches/`.
    pub folders: &'static [&'static str],
    pub method: Method,
    /// For each case that names no goal of its own.
    pub goal: f64,
    /// For the geometric mean.
    pub mean_goal: Option<f64>,
}

/// Never slower, within noise.
const NO_SLOWER: f64 = 0.95;

const USUAL: Group = Group {
    name: "",
    title: "",
    folders: &[],
    method: Method::Cases,
    goal: NO_SLOWER,
    mean_goal: None,
};

pub static GROUPS: &[Group] = &[
    Group { name: "floors", title: "Plain C", folders: &["floors"], ..USUAL },
    Group {
        name: "runtime",
        title: "Runtime, one thread",
        folders: &["runtime"],
        mean_goal: Some(2.5),
        ..USUAL
    },
    Group {
        name: "threaded",
        title: "Runtime, after a second thread has started",
        folders: &["runtime", "threads"],
        method: Method::ThreadedCases,
        mean_goal: Some(2.0),
        ..USUAL
    },
    Group { name: "features", title: "The rest of the runtime", folders: &["features"], ..USUAL },
    Group {
        name: "foundation",
        title: "Foundation",
        folders: &["foundation"],
        mean_goal: Some(3.0),
        ..USUAL
    },
    Group { name: "dispatch", title: "Dispatch", folders: &["dispatch"], ..USUAL },
    Group { name: "programs", title: "Whole programs", folders: &["programs"], goal: 2.5, ..USUAL },
    Group { name: "memory", title: "Memory", folders: &["memory"], ..USUAL },
    Group {
        name: "startup",
        title: "Start-up",
        folders: &["startup"],
        method: Method::Process,
        goal: 2.0,
        ..USUAL
    },
    Group {
        name: "command",
        title: "The command",
        folders: &["command"],
        method: Method::Edit,
        goal: 2.0,
        ..USUAL
    },
];
