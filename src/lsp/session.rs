//! What the handlers, the publisher and the watcher share.

use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use tokio::sync::{Notify, oneshot};
use tower_lsp_server::Client;
use tower_lsp_server::jsonrpc::{Error, Result};

use super::capabilities::Abilities;
use super::publish;
use super::watch::{self, Signal};
use super::workspace::Workspace;

#[derive(Default)]
pub struct Session {
    workspace: Mutex<Arc<Workspace>>,
    abilities: OnceLock<Abilities>,
    watcher: OnceLock<Sender<Signal>>,
    pub changed: Notify,
}

impl Session {
    pub fn start(self: &Arc<Self>, client: Client, abilities: Abilities) {
        let (sender, signals) = mpsc::channel();
        _ = self.abilities.set(abilities);
        _ = self.watcher.set(sender.clone());
        let session = Arc::clone(self);
        std::thread::spawn(move || watch::run(&session, sender, &signals));
        tokio::spawn(publish::run(Arc::clone(self), client));
    }

    pub fn abilities(&self) -> Abilities {
        self.abilities.get().copied().unwrap_or_default()
    }

    /// The workspace as it is now. Later edits leave it alone.
    pub fn workspace(&self) -> Arc<Workspace> {
        Arc::clone(&self.workspace.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub fn edit(&self, edit: impl FnOnce(&mut Workspace)) {
        edit(Arc::make_mut(&mut self.workspace.lock().unwrap_or_else(PoisonError::into_inner)));
        self.changed.notify_one();
    }

    pub fn signal(&self, signal: Signal) {
        self.watcher.get().iter().for_each(|watcher| _ = watcher.send(signal));
    }
}

/// Does the work on another thread, unless the future is dropped before its turn comes. A panic is an error.
pub async fn in_background<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    let (sender, receiver) = oneshot::channel();
    tokio::task::spawn_blocking(move || {
        if !sender.is_closed() {
            _ = sender.send(work());
        }
    });
    receiver.await.map_err(|_| Error::internal_error())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_panic_fails_only_its_own_request() {
        assert_eq!(in_background::<()>(|| panic!("a bug")).await, Err(Error::internal_error()));
        assert_eq!(in_background(|| 1).await, Ok(1));
    }
}
