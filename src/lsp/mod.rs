//! The protocol. Edits are applied in the order in which they come; each request then runs on another thread, on
//! the workspace as it was, and can be cancelled or can panic alone.

mod buffer;
mod capabilities;
mod convert;
mod custom;
mod markup;
mod publish;
mod requests;
mod server;
mod session;
mod symbols;
mod transport;
mod watch;
mod workspace;

pub use transport::Ending;

/// Serves one client on stdin and stdout, until it says `exit` or goes away.
pub fn run() -> std::io::Result<Ending> {
    // Edits scatter live memory over huge pages, which add up to a third to the server's size, in sudden steps.
    #[cfg(target_os = "linux")]
    let _ = rustix::thread::disable_transparent_huge_pages(true);
    let runtime = tokio::runtime::Builder::new_current_thread().max_blocking_threads(WORKERS).build()?;
    let (service, socket) = server::service();
    let ending = runtime.block_on(transport::serve(service, socket));
    runtime.shutdown_background();
    ending
}

/// Requests that can run at once. The rest wait, and cost nothing if they are cancelled meanwhile.
const WORKERS: usize = 4;
