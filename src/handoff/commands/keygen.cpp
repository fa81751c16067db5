#include "core/base/try.hpp"
#include "core/command/output.hpp"
#include "core/crypto/ed25519.hpp"
#include "core/os/file.hpp"
#include "core/os/path.hpp"
#include "core/text/text.hpp"
#include "handoff/commands/commands.hpp"

namespace babelci::app {
namespace {

Result<Exit> run_keygen(const Arguments& arguments, os::Console& console) {
  const std::string& secret = arguments["PATH"];
  const std::string shared = secret + ".pub";
  for (const std::string& path : {secret, shared}) {
    if (os::exists(path))
      return Error{path + " exists, and a key is never overwritten", "Choose another path."};
  }
  const auto key = crypto::PrivateKey::generate();
  TRY(os::write_atomically(secret, key.pem(), {.mode = 0600, .overwrite = false}));
  if (const Status written =
          os::write_atomically(shared, key.public_key().pem(), {.overwrite = false});
      !written) {
    TRY(os::remove_file(secret));
    return written.error();
  }
  const auto text = [&](const report::Style& /*style*/) {
    return text::format(
        "Wrote the private key {}. Keep it out of the repository, and away from agents.\n"
        "To trust it: babelci pin --trust {}\n",
        text::printable(secret), text::printable(text::shell_word(shared)));
  };
  TRY(show({text,
            [&] {
              return json::Object{
                  {"schema", "babel-keygen/0.1"}, {"private_key", secret}, {"public_key", shared}};
            }},
           arguments, console));
  return Exit::pass;
}

constexpr Parameter keygen_parameters[] = {
    {"PATH",
     "Where the private key goes; the public one is PATH.pub",
     {},
     Parameter::Count::required},
    json_flag,
};

}  // namespace

constinit const Command keygen_command{
    "keygen",
    "Make an Ed25519 key pair for signing receipts",
    "Both files are PEM, as OpenSSL writes them. Only you can read the private one.",
    keygen_parameters,
    "babelci keygen ~/keys/ci",
    run_keygen};

}  // namespace babelci::app
