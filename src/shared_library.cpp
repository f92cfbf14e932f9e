#include "shared_library.h"

// windows.h conflicts with R's headers, so this file includes none of them.
#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#endif

namespace hetn {

void pin_shared_library() {
  static const char address_in_library = 0;
#ifdef _WIN32
  HMODULE module = nullptr;
  GetModuleHandleExA(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN,
                     &address_in_library, &module);
#else
  // The handle is never closed, so the loader's reference count never reaches 0.
  Dl_info library{};
  if (dladdr(&address_in_library, &library) != 0) dlopen(library.dli_fname, RTLD_LAZY);
#endif
}

}  // namespace hetn
