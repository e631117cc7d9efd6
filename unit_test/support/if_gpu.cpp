// Runs the command in its arguments if there is a GPU, and otherwise tells CTest to skip.
#include <dlfcn.h>
#include <unistd.h>

#include <cstdio>

namespace {

bool has_gpu() {
  void* driver = dlopen("libcuda.so.1", RTLD_NOW);
  if (driver == nullptr) return false;
  const auto init = reinterpret_cast<int (*)(unsigned)>(dlsym(driver, "cuInit"));
  const auto count_devices = reinterpret_cast<int (*)(int*)>(dlsym(driver, "cuDeviceGetCount"));
  int count = 0;
  return init(0) == 0 && count_devices(&count) == 0 && count > 0;
}

}  // namespace

int main(int /*argc*/, char** argv) {
  if (!has_gpu()) {
    std::puts("Skipped: this build needs a GPU, and there is none.");
    return 77;
  }
  execvp(argv[1], argv + 1);
  std::perror(argv[1]);
  return 1;
}
