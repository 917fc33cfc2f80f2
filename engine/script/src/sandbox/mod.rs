//! What keeps scripts within bounds, and says where they go wrong. It knows no game.

mod anchors;
mod budget;
#[expect(unsafe_code, reason = "mlua has no quick way to go through a table")]
mod comparing;
pub(crate) mod compiling;
mod fault;
mod faults;
#[expect(unsafe_code, reason = "mlua has no quick way to read them")]
mod fields;
pub(crate) mod locals;
mod metering;
mod scripts;
#[expect(unsafe_code, reason = "mlua has no safe way to reach them")]
mod upvalues;

pub(crate) use anchors::{Anchors, with_anchors};
pub(crate) use budget::{ANSWER_LIMIT, Budget, Cost, Limit, STEP_LIMIT};
pub(crate) use comparing::comparer;
pub(crate) use fault::{Checked, Fault, Result, from_message, out_of_memory};
pub(crate) use faults::FaultLog;
pub(crate) use fields::{PlainField, read_fields};
pub(crate) use metering::{Sandbox, collecting_late, enforce, unmetered};
pub use scripts::library_scripts;
pub(crate) use scripts::{LIBRARIES, LoadedScript, Scripts, built_in};
