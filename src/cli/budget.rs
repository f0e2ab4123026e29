//! What a command's searches may use.

use crate::machine::memory_limit;
use crate::solver::Budget;

/// Under a limit on memory, a search must stop before the system refuses it some, which would end the
/// process. The other half is for tables that double as they grow, and for the program itself.
pub fn max_search_bytes() -> usize {
    memory_limit() / 2
}

/// It has no limit on time, since the machine is the user's own.
pub fn search_budget() -> Budget {
    Budget::default().max_bytes(max_search_bytes())
}
