//! Drives the `isakit` executable as a user does. Each subcommand has a module.

mod build;
mod cache;
mod cc;
mod install;
mod rebuild;
mod run;
mod sandbox;
