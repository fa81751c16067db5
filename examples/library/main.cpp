// Verifies a handoff against an expectation with the installed library, and lists what it found.

#include <babelci/verify.hpp>
#include <cstdio>
#include <fstream>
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

babelci::Result<babelci::Verification> verify_files(const char* handoff_path,
                                                    const char* expectation_path) {
  const auto expectation_text = read_file(expectation_path);
  if (!expectation_text) return expectation_text.error();
  const auto document = babelci::json::parse(*expectation_text);
  if (!document) return document.error();
  const auto expectation = babelci::read_expectation(*document);
  if (!expectation) return expectation.error();

  const auto handoff = read_file(handoff_path);
  if (!handoff) return handoff.error();
  return babelci::verify_text(
      *handoff, {.expectation = &*expectation, .required_layers = expectation->require_layers});
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) {
    std::fputs("usage: check_handoff HANDOFF EXPECTATION\n", stderr);
    return 2;
  }
  // An Error means that nothing could be checked. A check that failed is a Verification.
  const auto verification = verify_files(argv[1], argv[2]);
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
