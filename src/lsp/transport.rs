//! Messages on stdin and stdout. `tower_lsp_server::Server` is not used, since it stops at the first malformed
//! message, dies of a handler's panic, and may start handlers out of order.

use std::cell::Cell;
use std::io::{self, BufRead, Read, Write};
use std::panic::AssertUnwindSafe;

use futures::stream::FuturesUnordered;
use futures::{FutureExt, SinkExt, StreamExt};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tokio::sync::mpsc;
use tower_lsp_server::jsonrpc::{Error, Id, Request, Response};
use tower_lsp_server::{ClientSocket, LspService};
use tower_service::Service;

use super::capabilities;
use super::server::Server;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Orderly,
    /// `exit` came with no `shutdown` before it.
    Abrupt,
}

#[derive(Debug)]
enum Incoming {
    Call(Request),
    Reply(Response),
    Malformed(Response),
}

pub async fn serve(mut service: LspService<Server>, socket: ClientSocket) -> io::Result<Ending> {
    let (sender, mut incoming) = mpsc::unbounded_channel();
    std::thread::spawn(move || {
        let mut stdin = io::stdin().lock();
        while let Ok(Some(message)) = read(&mut stdin)
            && sender.send(message).is_ok()
        {}
    });
    let (mut outgoing, mut replies) = socket.split();
    let (mut running, mut shut_down, mut ending) = (FuturesUnordered::new(), false, None);
    loop {
        if let Some(ending) = ending.filter(|_| running.is_empty()) {
            return Ok(ending);
        }
        tokio::select! {
            biased;
            Some(request) = outgoing.next() => write(json(&request))?,
            Some(response) = running.next() => Option::into_iter(response).try_for_each(write)?,
            message = incoming.recv(), if ending.is_none() => match message {
                None => ending = Some(Ending::Orderly),
                Some(Incoming::Malformed(response)) => write(json(&response))?,
                Some(Incoming::Reply(response)) => _ = replies.send(response).await,
                Some(Incoming::Call(request)) if request.method() == "exit" => {
                    ending = Some(if shut_down { Ending::Orderly } else { Ending::Abrupt });
                }
                Some(Incoming::Call(request)) => {
                    shut_down |= request.method() == "shutdown";
                    // A handler runs up to its first `await` before the next message is looked at.
                    let mut call = Box::pin(call(&mut service, request));
                    match (&mut call).now_or_never() {
                        Some(response) => response.into_iter().try_for_each(write)?,
                        None => running.push(call),
                    }
                }
            },
        }
    }
}

tokio::task_local! {
    static RESULT: Cell<Option<Vec<u8>>>;
}

/// Called by a handler: the result of its request is this JSON, whatever it returns.
pub fn reply_with(json: Vec<u8>) {
    RESULT.with(|result| result.set(Some(json)));
}

/// The reply as JSON, unless the message is a notification.
fn call(service: &mut LspService<Server>, request: Request) -> impl Future<Output = Option<Vec<u8>>> + use<> {
    let (id, initializes) = (request.id().cloned(), request.method() == "initialize");
    let reply = AssertUnwindSafe(service.call(request)).catch_unwind().map(move |outcome| {
        let id = id?;
        if let Some(result) = RESULT.with(Cell::take) {
            return Some([&br#"{"jsonrpc":"2.0","id":"#[..], &json(&id), br#","result":"#, &result, b"}"].concat());
        }
        let result = match outcome {
            Ok(Ok(Some(response))) if initializes => response.into_parts().1.map(capabilities::with_type_hierarchy),
            Ok(Ok(Some(response))) => response.into_parts().1,
            Ok(_) => Err(Error::method_not_found()),
            Err(_) => Err(Error::internal_error()),
        };
        Some(json(&Response::from_parts(id, result)))
    });
    RESULT.scope(Cell::new(None), reply)
}

/// `None` at the end of the input.
fn read(input: &mut impl BufRead) -> io::Result<Option<Incoming>> {
    const LENGTH: &str = "content-length:";
    let (mut line, mut length, mut has_headers) = (Vec::new(), None, false);
    loop {
        line.clear();
        if input.read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        let header = String::from_utf8_lossy(line.trim_ascii()).to_ascii_lowercase();
        if header.is_empty() && has_headers {
            break;
        }
        has_headers |= !header.is_empty();
        // After a wrong length, the header follows the rest of the message before.
        length = header.rsplit_once(LENGTH).map_or(length, |(_, length)| length.trim().parse::<u64>().ok());
    }
    let mut body = Vec::new();
    input.take(length.unwrap_or(0)).read_to_end(&mut body)?;
    Ok(Some(decode(&body)))
}

fn decode(body: &[u8]) -> Incoming {
    let malformed = |id, error| Incoming::Malformed(Response::from_error(id, error));
    let Ok(message) = serde_json::from_slice::<Value>(body) else { return malformed(Id::Null, Error::parse_error()) };
    let id = Id::deserialize(&message["id"]).unwrap_or(Id::Null);
    let decoded = match message.get("method") {
        Some(_) => serde_json::from_value(message).map(Incoming::Call),
        None => serde_json::from_value(message).map(Incoming::Reply),
    };
    decoded.unwrap_or_else(|_| malformed(id, Error::invalid_request()))
}

fn json(message: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(message).expect("a message is made of JSON values")
}

fn write(body: Vec<u8>) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    write!(stdout, "Content-Length: {}\r\n\r\n", body.len())?;
    stdout.write_all(&body)?;
    stdout.flush()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reading_resumes_after_a_wrong_length() {
        let call = r#"{"jsonrpc":"2.0","method":"exit"}"#;
        let input = format!("Content-Length: 5\r\n\r\n{call}Content-Length: {}\r\n\r\n{call}", call.len());
        let mut input = input.as_bytes();
        assert!(matches!(read(&mut input), Ok(Some(Incoming::Malformed(_)))));
        assert!(matches!(read(&mut input), Ok(Some(Incoming::Call(_)))));
        assert!(matches!(read(&mut input), Ok(None)));
    }
}
