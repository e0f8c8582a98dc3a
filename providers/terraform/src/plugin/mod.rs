//! A running plugin, and blocking gRPC calls to it.

mod process;
pub mod proto;
mod schemas;

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use hyper_util::rt::TokioIo;
use pentaform_runtime::plugin::{LastOutput, Process};
use prost::Message;
use tokio::net::UnixStream;
use tokio::runtime::{Builder, Runtime};
use tonic::client::Grpc;
use tonic::codegen::http::uri::PathAndQuery;
use tonic::transport::{Channel, Endpoint};
use tonic::{Code, Request, Status};
use tonic_prost::ProstCodec;

use crate::{Binary, Error};
use proto::Call;
pub use schemas::{Schemas, TypeSchema};

/// What plugins allow themselves.
const LARGEST_MESSAGE: usize = 256 << 20;
const SHUTDOWN_PATIENCE: Duration = Duration::from_secs(2);

pub struct Plugin {
    /// 5 or 6.
    pub protocol: u32,
    channel: Channel,
    runtime: Runtime,
    process: Process,
}

impl Plugin {
    /// The plugin resolves relative paths against `directory`.
    pub fn start(binary: &Binary, directory: &Path) -> Result<Plugin, Error> {
        let (process, handshake) = process::start(binary, directory)?;
        let unreachable = |cause: &dyn std::fmt::Debug| {
            Error::Plugin(process.fault(&format!("cannot be reached: {cause:?}")))
        };
        let runtime = Builder::new_multi_thread()
            .worker_threads(1)
            .enable_all()
            .build()
            .map_err(|cause| unreachable(&cause))?;
        let connector = tower::service_fn(move |_| {
            let socket = handshake.socket.clone();
            async move { UnixStream::connect(socket).await.map(TokioIo::new) }
        });
        // The address only fills a header: the connector decides where calls go.
        let endpoint = Endpoint::from_static("http://localhost");
        let channel = runtime
            .block_on(endpoint.connect_with_connector(connector))
            .map_err(|cause| unreachable(&cause))?;
        runtime.spawn(collect_prints(channel.clone(), process.output.clone()));
        Ok(Plugin {
            protocol: handshake.protocol,
            channel,
            runtime,
            process,
        })
    }

    /// There is no deadline: providers enforce their own timeouts.
    pub fn call<C: Call>(&self, request: C) -> Result<C::Reply, Error> {
        self.send(request).map_err(|status| self.fault(&status))
    }

    /// For calls that older plugins lack: those give an empty reply.
    pub fn call_if_known<C: Call>(&self, request: C) -> Result<C::Reply, Error> {
        match self.send(request) {
            Err(status) if status.code() == Code::Unimplemented => Ok(C::Reply::default()),
            reply => reply.map_err(|status| self.fault(&status)),
        }
    }

    pub fn has_exited(&self) -> bool {
        self.process.has_exited()
    }

    fn send<C: Call>(&self, request: C) -> Result<C::Reply, Status> {
        let name = C::NAMES[usize::from(self.protocol == 6)];
        let path = format!("/tfplugin{}.Provider/{name}", self.protocol);
        // On the connection's own thread a call wakes this one once, and shares writes with others.
        let reply = (self.runtime).spawn(unary(self.channel.clone(), path, request));
        let reply = self.runtime.block_on(reply);
        reply.map_err(|cause| Status::from_error(cause.into()))?
    }

    fn fault(&self, status: &Status) -> Error {
        let cause = status.message();
        Error::Plugin(self.process.fault(&format!("did not answer: {cause}")))
    }
}

impl Drop for Plugin {
    fn drop(&mut self) {
        let path = "/plugin.GRPCController/Shutdown".to_owned();
        let shutdown = unary::<(), ()>(self.channel.clone(), path, ());
        // A plugin exits without answering. One that stays is killed when `process` is dropped.
        let patiently = async { tokio::time::timeout(SHUTDOWN_PATIENCE, shutdown).await };
        let _ = self.runtime.block_on(patiently);
        self.process.await_exit();
    }
}

async fn ready(channel: Channel) -> Result<Grpc<Channel>, Status> {
    let mut client = Grpc::new(channel).max_decoding_message_size(LARGEST_MESSAGE);
    let ready = client.ready().await;
    ready.map_err(|cause| Status::from_error(cause.into()))?;
    Ok(client)
}

async fn unary<Q, R>(channel: Channel, path: String, request: Q) -> Result<R, Status>
where
    Q: Message + 'static,
    R: Message + Default + 'static,
{
    let path = PathAndQuery::try_from(path).map_err(|cause| Status::from_error(cause.into()))?;
    let mut client = ready(channel).await?;
    let reply = client.unary(Request::new(request), path, ProstCodec::default());
    Ok(reply.await?.into_inner())
}

/// What a provider prints arrives on this stream, and it blocks if nobody reads. Older plugins
/// have no such stream, so failing here is no fault.
async fn collect_prints(channel: Channel, output: Arc<LastOutput>) -> Result<(), Status> {
    let path = PathAndQuery::from_static("/plugin.GRPCStdio/StreamStdio");
    let codec = ProstCodec::<(), proto::Output>::default();
    let mut client = ready(channel).await?;
    let reply = client.server_streaming(Request::new(()), path, codec);
    let mut stream = reply.await?.into_inner();
    while let Some(printed) = stream.message().await? {
        let text = String::from_utf8_lossy(&printed.data);
        text.lines().for_each(|line| output.add(line));
    }
    Ok(())
}
