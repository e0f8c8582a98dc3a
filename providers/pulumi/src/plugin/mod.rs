//! A running plugin, and blocking gRPC calls to it.

mod engine;
mod fault;
pub mod proto;

use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::time::Duration;

use pentaform_runtime::plugin::Process;
use pentaform_runtime::provider::Log;
use tokio::runtime::{Builder, Runtime};
use tonic::client::Grpc;
use tonic::codegen::http::uri::PathAndQuery;
use tonic::transport::server::TcpIncoming;
use tonic::transport::{Channel, Endpoint};
use tonic::{Request, Status};
use tonic_prost::ProstCodec;

pub use fault::{Fault, problems};
use proto::Call;

/// What plugins allow themselves.
const LARGEST_MESSAGE: usize = 400 << 20;
const CANCEL_PATIENCE: Duration = Duration::from_secs(2);

pub struct Plugin {
    /// What a plugin that knows the handshake has said there.
    pub accepted: Option<proto::Accepted>,
    channel: Channel,
    runtime: Runtime,
    process: Process,
}

impl Plugin {
    /// The plugin resolves relative paths against `directory`.
    pub fn start(binary: &Path, directory: &Path, log: Log) -> Result<Plugin, String> {
        let name = binary.file_name().unwrap_or_default().to_string_lossy();
        let unserved = |cause| format!("cannot listen for the logs of {name}: {cause}");
        let runtime = Builder::new_multi_thread()
            .worker_threads(1)
            .enable_all()
            .build();
        let runtime = runtime.map_err(unserved)?;
        let listen = async { TcpIncoming::bind(([127, 0, 0, 1], 0).into()) };
        let incoming = runtime.block_on(listen).map_err(unserved)?;
        let engine_address = incoming.local_addr().map_err(unserved)?.to_string();

        let mut command = Command::new(binary);
        command.arg(&engine_address).current_dir(directory);
        let (process, port) = Process::start(&name, &mut command, None, |line| {
            let port = line.parse::<u16>();
            port.map_err(|_| format!("it should first print its port, but said {line:?}"))
        })?;
        runtime.spawn(engine::serve(incoming, log, Arc::clone(&process.output)));
        let connect = async {
            Endpoint::from_shared(format!("http://127.0.0.1:{port}"))?
                .connect()
                .await
        };
        let channel = (runtime.block_on(connect))
            .map_err(|cause| process.fault(&format!("cannot be reached: {cause:?}")))?;
        let mut plugin = Plugin {
            accepted: None,
            channel,
            runtime,
            process,
        };
        let own_folder = binary.parent().unwrap_or(directory).display().to_string();
        let accepted = plugin.call_if_known(proto::Handshake {
            engine_address,
            root_directory: own_folder.clone(),
            program_directory: own_folder,
            configure_with_urn: true,
        });
        plugin.accepted = accepted.map_err(|fault| fault.to_string())?;
        Ok(plugin)
    }

    /// There is no deadline: plugins enforce their own timeouts.
    pub fn call<C: Call>(&self, request: C) -> Result<C::Reply, Fault> {
        let was_running = !self.process.has_exited();
        let reply = self.runtime.block_on(unary(self.channel.clone(), request));
        reply.map_err(|status| Fault::new(&status, &self.process, was_running))
    }

    /// For calls that a plugin may lack.
    pub fn call_if_known<C: Call>(&self, request: C) -> Result<Option<C::Reply>, Fault> {
        match self.call(request) {
            Err(fault) if fault.is_unimplemented => Ok(None),
            reply => reply.map(Some),
        }
    }

    /// Asks calls in flight to give up. They still answer, with what they have done.
    pub fn cancel(&self) {
        let cancel = unary(self.channel.clone(), proto::Cancel {});
        // It is only a wish, which a plugin need not know or hear.
        let _ =
            (self.runtime).block_on(async { tokio::time::timeout(CANCEL_PATIENCE, cancel).await });
    }
}

/// Plugins have no call to end them by. They tidy up on `Cancel`, and are then killed.
impl Drop for Plugin {
    fn drop(&mut self) {
        self.cancel();
        self.process.kill_group();
    }
}

async fn unary<C: Call>(channel: Channel, request: C) -> Result<C::Reply, Status> {
    let path = PathAndQuery::try_from(format!("/pulumirpc.ResourceProvider/{}", C::NAME));
    let path = path.map_err(|cause| Status::from_error(cause.into()))?;
    let mut client = Grpc::new(channel).max_decoding_message_size(LARGEST_MESSAGE);
    let ready = client.ready().await;
    ready.map_err(|cause| Status::from_error(cause.into()))?;
    let reply = client.unary(Request::new(request), path, ProstCodec::default());
    Ok(reply.await?.into_inner())
}
