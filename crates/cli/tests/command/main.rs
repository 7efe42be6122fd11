//! Drives the `isakit` executable as a user does. Each subcommand has a module.

mod build;
mod cache;
mod cc;
mod debug;
mod graph;
mod hierarchies;
mod install;
mod isa;
mod layout;
mod leaks;
mod observed;
mod rebuild;
mod rewrite;
mod run;
mod sandbox;
mod test;
mod tour;
mod trace;
