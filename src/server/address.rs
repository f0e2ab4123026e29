//! Where the service listens: the flags, and the sockets.

use std::ffi::OsString;
use std::future::poll_fn;
use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs};
use std::task::Poll;

use tokio::net::{TcpListener, TcpSocket, TcpStream};

/// With port 0, the port that the first address got may be taken on another.
const ATTEMPTS_AT_ANY_PORT: usize = 8;

#[derive(Debug, thiserror::Error)]
#[error("the variable PORT must be a number from 0 to 65535, not {0:?}")]
pub struct BadPort(OsString);

#[derive(clap::Args)]
pub struct Address {
    /// Host name or IP address; a name stands for all its addresses
    #[arg(long, env = "MARBLE_HOST", default_value = "localhost")]
    pub host: String,
    /// Port [default: the variable PORT, else 8080]
    #[arg(long, env = "MARBLE_PORT")]
    port: Option<u16>,
}

impl Address {
    pub fn port(&self) -> Result<u16, BadPort> {
        match (
            self.port,
            std::env::var_os("PORT").filter(|text| !text.is_empty()),
        ) {
            (Some(port), _) => Ok(port),
            (None, None) => Ok(8080),
            (None, Some(text)) => {
                let port = text.to_str().and_then(|text| text.parse().ok());
                port.ok_or(BadPort(text))
            }
        }
    }
}

/// An IPv6 address may be in brackets, as in a URL.
pub fn resolve(host: &str) -> io::Result<Vec<IpAddr>> {
    // RFC 6761 fixes these, and many a hosts file lacks the second.
    if host.eq_ignore_ascii_case("localhost") {
        return Ok(vec![Ipv4Addr::LOCALHOST.into(), Ipv6Addr::LOCALHOST.into()]);
    }
    let in_brackets = host
        .strip_prefix('[')
        .and_then(|rest| rest.strip_suffix(']'));
    let found = (in_brackets.unwrap_or(host), 0).to_socket_addrs()?;
    let mut addresses: Vec<_> = found.map(|address| address.ip()).collect();
    addresses.sort();
    addresses.dedup();
    Ok(addresses)
}

/// One port, on every address of a host that this machine has. It is never empty.
pub struct Listeners(Vec<TcpListener>);

impl Listeners {
    pub fn bind(host: &str, port: u16) -> io::Result<Self> {
        let addresses = resolve(host)?;
        let mut result = Self::bind_all(&addresses, port);
        for _ in 1..ATTEMPTS_AT_ANY_PORT {
            if port == 0 && result.is_err() {
                result = Self::bind_all(&addresses, port);
            }
        }
        result
    }

    fn bind_all(addresses: &[IpAddr], mut port: u16) -> io::Result<Self> {
        let mut listeners = Vec::new();
        let mut last_error = ErrorKind::AddrNotAvailable.into();
        for &address in addresses {
            match listen(SocketAddr::new(address, port)) {
                Ok(listener) => {
                    port = listener.local_addr()?.port();
                    listeners.push(listener);
                }
                // Some of our clients would reach that other program.
                Err(error) if error.kind() == ErrorKind::AddrInUse => return Err(error),
                // Many containers have no IPv6.
                Err(error) => last_error = error,
            }
        }
        match listeners.is_empty() {
            true => Err(last_error),
            false => Ok(Self(listeners)),
        }
    }

    pub fn addresses(&self) -> io::Result<Vec<SocketAddr>> {
        self.0.iter().map(TcpListener::local_addr).collect()
    }

    pub async fn accept(&mut self) -> io::Result<TcpStream> {
        // In turns, so that a flood on one address does not shut the others out.
        self.0.rotate_left(1);
        let (stream, _) = poll_fn(|context| {
            let mut polls = self.0.iter().map(|listener| listener.poll_accept(context));
            polls.find(Poll::is_ready).unwrap_or(Poll::Pending)
        })
        .await?;
        Ok(stream)
    }
}

fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() {
        TcpSocket::new_v4()
    } else {
        TcpSocket::new_v6()
    }?;
    // On Windows this would let two services share a port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    // The usual backlog of 128 would make part of a burst wait a second to connect.
    socket.listen(4096)
}
