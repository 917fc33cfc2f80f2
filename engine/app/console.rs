//! The console of a program for Windows. It starts with none, so that none opens behind its window.

/// Has it write to the prompt that has started it. Says whether its errors have anywhere to go.
#[cfg(windows)]
#[expect(unsafe_code, reason = "the standard library cannot attach to a console")]
pub fn attach() -> bool {
    use windows_sys::Win32::Storage::FileSystem::{FILE_TYPE_DISK, FILE_TYPE_PIPE, GetFileType};
    use windows_sys::Win32::System::Console::{
        ATTACH_PARENT_PROCESS, AttachConsole, GetStdHandle, STD_ERROR_HANDLE, STD_INPUT_HANDLE,
        STD_OUTPUT_HANDLE, SetStdHandle,
    };

    // SAFETY: These calls take no pointers to memory, and answer a missing handle with an error.
    unsafe {
        let streams = [STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE];
        let redirected = streams.map(|stream| {
            Some(GetStdHandle(stream))
                .filter(|&it| matches!(GetFileType(it), FILE_TYPE_DISK | FILE_TYPE_PIPE))
        });
        let is_attached = AttachConsole(ATTACH_PARENT_PROCESS) != 0;
        // Attaching may have put the console in their place.
        for (stream, handle) in streams.into_iter().zip(redirected) {
            handle.inspect(|&handle| _ = SetStdHandle(stream, handle));
        }
        is_attached || redirected[2].is_some()
    }
}

/// On this system a program has its streams from the start.
#[cfg(not(windows))]
pub fn attach() -> bool {
    true
}
