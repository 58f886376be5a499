#include "server/net/framer.h"

#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/core/saved_handler.hpp>
#include <boost/beast/websocket/stream.hpp>

namespace fairdeal::net {
namespace {

namespace beast = boost::beast;
namespace websocket = beast::websocket;
using Steps = boost::asio::io_context;

// Beast posts some of its steps. They go to a queue of the thread's framers, which only read()
// runs, and which it leaves empty.
std::shared_ptr<Steps> steps_of_this_thread() {
  thread_local const auto steps = std::make_shared<Steps>(1);
  return steps;
}

// The layer beneath Beast. A write is done at once, and a read waits for the next input.
class Memory {
 public:
  using executor_type = Steps::executor_type;

  explicit Memory(Steps& steps) : executor_(steps.get_executor()) {}
  executor_type get_executor() const { return executor_; }

  template <class Buffers>
  std::size_t write_some(const Buffers& buffers, beast::error_code& error) {
    error = {};
    return write_some(buffers);
  }

  template <class Buffers>
  std::size_t write_some(const Buffers& buffers) {
    const std::size_t before = output->size();
    output->reserve(before + beast::buffer_bytes(buffers));
    for (const boost::asio::const_buffer buffer : beast::buffers_range_ref(buffers)) {
      output->append(static_cast<const char*>(buffer.data()), buffer.size());
    }
    return output->size() - before;
  }

  template <class Buffers, class Handler>
  void async_write_some(const Buffers& buffers, Handler&& handler) {
    complete(std::forward<Handler>(handler), write_some(buffers));
  }

  // Only close() reads this way, and the link awaits the reply in its stead.
  template <class Buffers>
  std::size_t read_some(const Buffers& /*buffers*/, beast::error_code& error) {
    error = boost::asio::error::eof;
    return 0;
  }

  template <class Buffers>
  std::size_t read_some(const Buffers& /*buffers*/) {
    throw beast::system_error(boost::asio::error::eof);
  }

  template <class Buffers, class Handler>
  void async_read_some(const Buffers& buffers, Handler&& handler) {
    reader.emplace([this, buffers, handler = std::forward<Handler>(handler)](
                       beast::error_code cancelled = {}) mutable {
      const std::size_t size = boost::asio::buffer_copy(buffers, boost::asio::buffer(input));
      input.remove_prefix(size);
      handler(cancelled, size);
    });
  }

  template <class Handler, class... Results>
  void complete(Handler&& handler, Results... results) {
    boost::asio::post(executor_, beast::bind_front_handler(std::forward<Handler>(handler),
                                                           beast::error_code(), results...));
  }

  std::string_view input;
  std::string* output = nullptr;
  beast::saved_handler reader;

 private:
  executor_type executor_;
};

// Beast finds these three by name. The socket is the link's to close.
[[maybe_unused]] void beast_close_socket(Memory& /*memory*/) {}
void teardown(beast::role_type /*role*/, Memory& /*memory*/, beast::error_code& error) {
  error = {};
}
template <class Handler>
void async_teardown(beast::role_type /*role*/, Memory& memory, Handler&& handler) {
  memory.complete(std::forward<Handler>(handler));
}

// The fewest bytes in which a client can send `payload` bytes (RFC 6455, section 5.2).
std::size_t least_bytes_for(std::size_t payload) {
  if (payload < 126) return payload + 6;
  return payload + (payload < 65'536 ? 8 : 14);
}

Framer::Event event_of(const beast::error_code& error) {
  if (error == websocket::error::message_too_big) return Framer::Event::too_large;
  return error == websocket::error::closed ? Framer::Event::closed : Framer::Event::malformed;
}

}  // namespace

class Framer::Stream {
 public:
  Stream() : steps(steps_of_this_thread()), socket(*steps) {}

  auto& writing_to(std::string& output) {
    socket.next_layer().output = &output;
    return socket;
  }

  void start_read() {
    busy = true;
    message.clear();
    socket.async_read(message, [this](beast::error_code error, std::size_t size) {
      busy = false;
      if (error) return void(event = event_of(error));
      event = socket.got_text() ? Event::text : Event::binary;
      unexplained -= least_bytes_for(size);
    });
  }

  // Runs Beast until it has finished or needs more input.
  void run() {
    for (Memory& memory = socket.next_layer(); busy;) {
      if (!memory.reader.has_value()) {
        steps->restart();  // it stops whenever it runs out of work
        steps->poll_one();
      } else if (memory.input.empty()) {
        return;
      } else {
        const std::size_t before = memory.input.size();
        memory.reader.invoke();
        unexplained += before - memory.input.size();
      }
    }
  }

  std::shared_ptr<Steps> steps;
  beast::flat_buffer message;
  websocket::stream<Memory, false> socket;
  // Bytes read, less the fewest that could have carried the frames that have come out. At zero,
  // then, no part of another frame can be inside.
  std::size_t unexplained = 0;
  std::size_t fragments = 0;
  int control_frames = 0;
  bool busy = false;
  Event event = Event::none;
};

Framer::Framer(std::size_t max_message_bytes) : stream_(std::make_unique<Stream>()) {
  auto& socket = stream_->socket;
  socket.read_message_max(max_message_bytes);
  socket.auto_fragment(false);
  socket.write_buffer_bytes(512);  // where a client masks
  socket.control_callback([&stream = *stream_](websocket::frame_type, beast::string_view payload) {
    ++stream.control_frames;
    stream.unexplained -= least_bytes_for(payload.size());
  });
}

Framer::~Framer() = default;

std::unique_ptr<Framer> Framer::opened(std::size_t max_message_bytes) {
  static const HttpRequest handshake{.headers = {{"Host", "localhost"},
                                                 {"Connection", "upgrade"},
                                                 {"Upgrade", "websocket"},
                                                 {"Sec-WebSocket-Key", "AAAAAAAAAAAAAAAAAAAAAA=="},
                                                 {"Sec-WebSocket-Version", "13"}}};
  auto framer = std::make_unique<Framer>(max_message_bytes);
  std::string unsent;
  framer->accept(handshake, unsent);
  return framer;
}

bool Framer::accept(const HttpRequest& request, std::string& output) {
  websocket::request_type handshake(beast::http::verb::get, "/", 11);
  for (const auto& [name, value] : request.headers) handshake.insert(name, value);
  auto& socket = stream_->writing_to(output);
  socket.set_option(websocket::stream_base::decorator([](websocket::response_type& answer) {
    answer.set(beast::http::field::server, "fairdeal");
  }));
  beast::error_code error;
  socket.accept(handshake, error);
  return !error;
}

void Framer::connect(const std::string& host, const std::string& target, std::string& output) {
  const auto answer = std::make_shared<websocket::response_type>();
  stream_->busy = true;
  stream_->writing_to(output).async_handshake(
      *answer, host, target, [&stream = *stream_, answer](beast::error_code error) {
        stream.busy = false;
        stream.event = error ? Event::closed : Event::opened;
        const auto body = boost::asio::buffer(answer->body());
        stream.message.commit(boost::asio::buffer_copy(stream.message.prepare(body.size()), body));
      });
  stream_->run();
}

Framer::Event Framer::read(std::string_view& input, std::string& output) {
  Memory& memory = stream_->writing_to(output).next_layer();
  memory.input = input;
  if (!stream_->busy) stream_->start_read();
  stream_->run();
  input = std::exchange(memory.input, {});
  return std::exchange(stream_->event, Event::none);
}

std::string_view Framer::message() const {
  return {static_cast<const char*>(stream_->message.data().data()), stream_->message.size()};
}

// Beast does not report fragments, but while it waits for input their headers are all that is left
// to explain.
int Framer::take_extra_frames() {
  Stream& stream = *stream_;
  const std::size_t counted = stream.fragments;
  if (stream.busy) {
    const std::size_t headers = stream.unexplained - stream.message.size();
    stream.fragments = std::max(counted, headers / least_bytes_for(0));
  }
  return std::exchange(stream.control_frames, 0) + static_cast<int>(stream.fragments - counted);
}

bool Framer::is_blank() const { return stream_->unexplained == 0 && stream_->socket.is_open(); }

void Framer::write(std::string_view text, std::string& output) {
  beast::error_code closed_already;
  stream_->writing_to(output).write(boost::asio::buffer(text), closed_already);
}

void Framer::ping(std::string& output) {
  beast::error_code closed_already;
  stream_->writing_to(output).ping({}, closed_already);
}

void Framer::close(CloseCode code, const char* reason, std::string& output) {
  beast::error_code no_reply;
  stream_->writing_to(output).close({static_cast<websocket::close_code>(code), reason}, no_reply);
}

}  // namespace fairdeal::net
