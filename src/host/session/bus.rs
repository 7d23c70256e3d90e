//! Asking the desktop's services over D-Bus, without starting any or waiting long for one.

use std::time::Duration;
use zbus::blocking::{Connection, Proxy, connection::Builder};
use zbus::proxy::{CacheProperties, MethodFlags};
use zbus::zvariant::DynamicType;

pub const PROPERTIES: &str = "org.freedesktop.DBus.Properties";

const PATIENCE: Duration = Duration::from_secs(2);

pub fn session() -> zbus::Result<Connection> {
    Builder::session()?.method_timeout(PATIENCE).build()
}

pub fn system() -> zbus::Result<Connection> {
    Builder::system()?.method_timeout(PATIENCE).build()
}

pub fn proxy(
    bus: &Connection,
    name: &'static str,
    path: &'static str,
    interface: &'static str,
) -> zbus::Result<Proxy<'static>> {
    let builder = zbus::blocking::proxy::Builder::new(bus).cache_properties(CacheProperties::No);
    builder.destination(name)?.path(path)?.interface(interface)?.build()
}

pub fn call<R: serde::de::DeserializeOwned + zbus::zvariant::Type>(
    proxy: &Proxy<'_>,
    method: &str,
    arguments: &(impl serde::Serialize + DynamicType),
) -> zbus::Result<R> {
    proxy
        .call_with_flags(method, MethodFlags::NoAutoStart.into(), arguments)?
        .ok_or(zbus::Error::InvalidReply)
}
