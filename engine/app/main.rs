//! The `counterpoint` program.

#![windows_subsystem = "windows"]

mod allocator;

fn main() -> std::process::ExitCode {
    counterpoint::run_command_line()
}
