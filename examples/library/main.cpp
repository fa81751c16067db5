// Verifies a handoff against an expectation with the installed library, and lists what it found.
// A third file is a receipt for the handoff.

#include <babelci/receipt.hpp>
#include <babelci/verify.hpp>
#include <cstdio>
#include <fstream>
#include <optional>
#include <string>

namespace {

babelci::Result<std::string> read_file(const char* path) {
  std::ifstream file(path, std::ios::binary);
  std::string text;
  std::getline(file, text, '\0');
  if (!file || !file.eof())
    return babelci::Error{.message = "cannot read it as text", .file = path};
  return text;
}

babelci::Result<babelci::json::Value> read_json(const char* path) {
  const auto text = read_file(path);
  if (!text) return text.error();
  return babelci::json::parse(*text);
}

babelci::Result<babelci::Verification> verify_files(const char* handoff_path,
                                                    const char* expectation_path,
                                                    const char* receipt_path) {
  const auto document = read_json(expectation_path);
  if (!document) return document.error();
  const auto expectation = babelci::read_expectation(*document);
  if (!expectation) return expectation.error();

  std::optional<babelci::Attestation> attestation;
  if (receipt_path != nullptr) {
    const auto receipt = read_json(receipt_path);
    if (!receipt) return receipt.error();
    const auto opened = babelci::open_receipt(*receipt, &*expectation);
    if (!opened) return opened.error();
    attestation = *opened;
  }

  const auto handoff = read_file(handoff_path);
  if (!handoff) return handoff.error();
  return babelci::verify_text(*handoff, {.expectation = &*expectation,
                                         .attestation = attestation ? &*attestation : nullptr,
                                         .required_layers = expectation->require_layers});
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3 && argc != 4) {
    std::fputs("usage: check_handoff HANDOFF EXPECTATION [RECEIPT]\n", stderr);
    return 2;
  }
  // An Error means that nothing could be checked. A check that failed is a Verification.
  const auto verification = verify_files(argv[1], argv[2], argc == 4 ? argv[3] : nullptr);
  if (!verification) {
    std::fprintf(stderr, "%s\n", babelci::describe(verification.error()).c_str());
    return 2;
  }
  for (const babelci::LayerReport& layer : verification->layers) {
    for (const babelci::Finding& finding : layer.findings) {
      std::puts(std::string(babelci::info(finding.code).name).c_str());
    }
  }
  std::puts(verification->passed() ? "pass" : "fail");
  return verification->passed() ? 0 : 1;
}
