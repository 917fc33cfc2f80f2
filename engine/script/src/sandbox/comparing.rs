//! Comparing a large table with a clone of it. A loop in Luau would look up every key, and so wait
//! for memory at each.

use std::ffi::c_int;

use mlua::{Function, Lua, ffi};

/// A function of two tables that go through the same keys in the same order. It lists the keys
/// whose values are tables or differ. For any other two it returns nothing.
pub(crate) fn comparer(lua: &Lua) -> mlua::Result<Function> {
    // SAFETY: `compare` keeps to the rules of Luau's C API.
    unsafe { lua.create_c_function(compare) }
}

unsafe extern "C-unwind" fn compare(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: both arguments are checked to be tables. A C function has room for 20 values, and
    // each round takes off the four that it has put on. An error passes nothing that must be dropped.
    unsafe {
        ffi::luaL_checktype(state, 1, ffi::LUA_TTABLE);
        ffi::luaL_checktype(state, 2, ffi::LUA_TTABLE);
        ffi::lua_settop(state, 2);
        ffi::lua_createtable(state, 0, 0);
        let (mut own, mut other, mut count) = (0, 0, 0);
        loop {
            (own, other) = (ffi::lua_rawiter(state, 1, own), ffi::lua_rawiter(state, 2, other));
            if own < 0 || other < 0 || ffi::lua_rawequal(state, 4, 6) == 0 {
                ffi::lua_settop(state, 3);
                return c_int::from(own < 0 && other < 0);
            }
            if ffi::lua_rawequal(state, 5, 7) == 0 || ffi::lua_type(state, 5) == ffi::LUA_TTABLE {
                count += 1;
                ffi::lua_settop(state, 4);
                ffi::lua_rawseti(state, 3, count);
            } else {
                ffi::lua_settop(state, 3);
            }
        }
    }
}
