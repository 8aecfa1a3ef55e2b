//! How the system asks the program to stop. If a handler cannot be set, the program still ends in the system's own way.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

/// Raises the flag on Ctrl-C or SIGTERM.
#[cfg(unix)]
pub fn flag_interrupts(flag: Arc<AtomicBool>) {
    for signal in [signal_hook::consts::SIGINT, signal_hook::consts::SIGTERM] {
        let _ = signal_hook::flag::register(signal, Arc::clone(&flag));
    }
}

/// Raises the flag on Ctrl-C or Ctrl-Break. Only a process's first call has effect.
/// Closing the console ends the program at once, as a kill does.
#[cfg(windows)]
pub fn flag_interrupts(flag: Arc<AtomicBool>) {
    let _ = ctrlc::set_handler(move || flag.store(true, std::sync::atomic::Ordering::Relaxed));
}

/// Rust aborts when an allocation fails, once it has said how much memory was refused. A search mostly stops
/// before that, but cannot foresee one large allocation. This gives that end too the status of a stop.
/// On Windows an abort cannot be caught.
#[cfg(unix)]
pub fn end_aborts_as_stops() {
    let always = Arc::new(AtomicBool::new(true));
    let status = crate::outcome::Status::Stopped as i32;
    let _ = signal_hook::flag::register_conditional_shutdown(signal_hook::consts::SIGABRT, status, always);
}
