//! The service `pulumirpc.Engine`, to which a plugin sends its logs.

use std::collections::HashSet;
use std::convert::Infallible;
use std::sync::{Arc, Mutex};

use pentaform_runtime::lock;
use pentaform_runtime::plugin::LastOutput;
use pentaform_runtime::provider::Log;
use tonic::body::Body;
use tonic::codegen::http;
use tonic::server::Grpc;
use tonic::transport::Server;
use tonic::transport::server::TcpIncoming;
use tonic::{Request, Response, Status};
use tonic_prost::ProstCodec;
use tower::service_fn;

use super::{LARGEST_MESSAGE, proto};
use crate::wire::Address;

struct Logs {
    warn: Log,
    output: Arc<LastOutput>,
    /// A resource can be checked and planned several times, but warns once.
    warned: Mutex<HashSet<String>>,
}

pub async fn serve(incoming: TcpIncoming, warn: Log, output: Arc<LastOutput>) {
    let logs = Arc::new(Logs {
        warn,
        output,
        warned: Mutex::default(),
    });
    let service = service_fn(move |request| answer(logs.clone(), request));
    // If this ends early, the plugin's own calls fail and say so.
    let _ = Server::builder()
        .serve_with_incoming(service, incoming)
        .await;
}

async fn answer(
    logs: Arc<Logs>,
    request: http::Request<Body>,
) -> Result<http::Response<Body>, Infallible> {
    if request.uri().path() != "/pulumirpc.Engine/Log" {
        return Ok(Status::unimplemented("Pentaform serves plugins only their logs").into_http());
    }
    let take = service_fn(move |entry: Request<proto::Log>| {
        logs.take(entry.into_inner());
        std::future::ready(Ok::<_, Status>(Response::new(())))
    });
    let codec = ProstCodec::<(), proto::Log>::default();
    let mut server = Grpc::new(codec).max_decoding_message_size(LARGEST_MESSAGE);
    Ok(server.unary(take, request).await)
}

impl Logs {
    fn take(&self, entry: proto::Log) {
        let message = entry.message.trim_end();
        let text = match Address::parse(&entry.urn) {
            Some(about) => format!("{} {:?}: {message}", about.type_name(), about.name),
            None => message.to_owned(),
        };
        match entry.severity {
            proto::LOG_DEBUG => {}
            proto::LOG_INFO => text.lines().for_each(|line| self.output.add(line)),
            _ if lock(&self.warned).insert(text.clone()) => (self.warn)(text),
            _ => {}
        }
    }
}
