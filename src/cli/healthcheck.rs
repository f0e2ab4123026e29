//! `healthcheck`: asks a running service whether it is healthy, for an image that has no curl.

use std::io::{self, Read, Write};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, TcpStream};
use std::process::ExitCode;
use std::time::Duration;

use super::Failure;
use crate::server::{Address, resolve};
use crate::text::printable;

const TIME_LIMIT: Duration = Duration::from_secs(2);

/// Probe a running service; exit 0 if it is healthy, else 1
#[derive(clap::Args)]
#[command(after_help = "Example:\n  marble-escape healthcheck --port 9000")]
pub struct Args {
    #[command(flatten)]
    address: Address,
}

pub fn run(Args { address }: &Args) -> Result<ExitCode, Failure> {
    let host = &address.host;
    let port = address.port().map_err(Failure::usage)?;
    probe(host, port)
        .map_err(|error| Failure::new(format_args!("{host}:{port} is not healthy: {error}")))?;
    Ok(ExitCode::SUCCESS)
}

/// To the first of the host's addresses that answers.
fn connect(host: &str, port: u16) -> io::Result<TcpStream> {
    let mut result = Err(io::ErrorKind::AddrNotAvailable.into());
    for address in resolve(host)? {
        let address = match address {
            IpAddr::V4(Ipv4Addr::UNSPECIFIED) => Ipv4Addr::LOCALHOST.into(),
            IpAddr::V6(Ipv6Addr::UNSPECIFIED) => Ipv6Addr::LOCALHOST.into(),
            address => address,
        };
        result =
            result.or_else(|_| TcpStream::connect_timeout(&(address, port).into(), TIME_LIMIT));
    }
    result
}

fn probe(host: &str, port: u16) -> io::Result<()> {
    let mut stream = connect(host, port)?;
    let address = stream.peer_addr()?;
    stream.set_read_timeout(Some(TIME_LIMIT))?;
    stream.write_all(
        format!("GET /healthz HTTP/1.1\r\nHost: {address}\r\nConnection: close\r\n\r\n").as_bytes(),
    )?;
    let mut reply = Vec::new();
    stream.take(4096).read_to_end(&mut reply)?;
    if reply.starts_with(b"HTTP/1.1 200 ") {
        return Ok(());
    }
    let status = printable(
        String::from_utf8_lossy(&reply)
            .lines()
            .next()
            .unwrap_or_default(),
        60,
    );
    Err(io::Error::other(format!("it answered \"{status}\"")))
}
