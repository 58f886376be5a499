#pragma once

#include <memory>
#include <vector>

#include <boost/asio/basic_stream_socket.hpp>
#include <boost/asio/basic_waitable_timer.hpp>
#include <boost/asio/generic/stream_protocol.hpp>
#include <boost/asio/io_context.hpp>

#include "server/net/link.h"
#include "server/net/tls.h"

// Asio's types, for the few sources that need them. Naming the executor saves a virtual call and
// some memory on every operation.
namespace fairdeal::net {

namespace asio = boost::asio;

using Fault = boost::system::error_code;
using Executor = asio::io_context::executor_type;
using Transport = asio::generic::stream_protocol;  // TCP or a Unix socket
using Socket = asio::basic_stream_socket<Transport, Executor>;
using Timer = asio::basic_waitable_timer<Clock, asio::wait_traits<Clock>, Executor>;

// Blocks. Gives at least one address, or throws boost::system::system_error.
std::vector<Transport::endpoint> resolve(const Endpoint& endpoint);

// `tls` may be null. Call it on the socket's thread, and attach a speaker at once.
Link& open_link(Socket socket, std::unique_ptr<TlsSession> tls);

}  // namespace fairdeal::net
