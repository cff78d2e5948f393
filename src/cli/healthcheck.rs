//! `life-server healthcheck`, for a container that has no shell and no curl.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, TcpStream};
use std::time::Duration;

use crate::error::StartError;

const PATIENCE: Duration = Duration::from_secs(3);
const HEALTHY: &[u8; 12] = b"HTTP/1.1 200";

pub(super) fn check_health(mut address: SocketAddr) -> Result<(), StartError> {
    if address.ip().is_unspecified() {
        address.set_ip(if address.is_ipv4() {
            Ipv4Addr::LOCALHOST.into()
        } else {
            Ipv6Addr::LOCALHOST.into()
        });
    }
    match status_line(address) {
        Ok(status) if status == *HEALTHY => Ok(()),
        Ok(status) => Err(format!("{address} answered {}", status.escape_ascii()).into()),
        Err(cause) => Err(format!("{address} did not answer: {cause}").into()),
    }
}

fn status_line(address: SocketAddr) -> std::io::Result<[u8; HEALTHY.len()]> {
    let mut stream = TcpStream::connect_timeout(&address, PATIENCE)?;
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.write_all(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n")?;
    let mut status = [0; HEALTHY.len()];
    stream.read_exact(&mut status)?;
    Ok(status)
}
