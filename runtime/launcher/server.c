// The launcher is built from its own folder, and uses the server that users' programs use.
// NOLINTBEGIN(bugprone-suspicious-include): this file exists to include them.
#include "../server/server.c"
#include "../server/descriptors.c"
#include "../server/environment.c"
#include "../server/input.c"
#include "../server/memory.c"
#include "../server/messages.c"
#include "../server/output.c"
#include "../server/paths.c"
#include "../server/process.c"
#include "../server/requests.c"
#include "../server/ring.c"
#include "../server/streams.c"
// NOLINTEND(bugprone-suspicious-include)
