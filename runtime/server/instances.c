// One server for each device that a program has started, all stopped when the program ends.
#include "include/cgpu-support/host.h"
#include "patience.h"
#include "state.h"
#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// How long an exit waits for another device's server, which may be blocked.
enum { GRACE_SECONDS = 3 };
// How long the program's end waits for kernels before it says so.
enum { SILENT_SECONDS = 2 };

struct instance {
  struct instance *next;
  struct __cgpu_runtime runtime;
  // What an earlier <cgpu_host.h> gives in place of the runtime's `wait`.
  void (*wait_without_status)(int device);
  int device;
  char *channel;
  struct cgpu_server *server;
};

// The first lock may be held while waiting for a kernel, and so for ever once one has called exit.
// The second never is. Changing the list takes both, and reading it either.
static pthread_mutex_t instances_lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_mutex_t instances_list_lock = PTHREAD_MUTEX_INITIALIZER;
static struct instance *instances;

// A child of fork has none of the threads that served the list or held its locks.
static void instances_forget(void) {
  instances = NULL;
  pthread_mutex_init(&instances_lock, NULL);
  pthread_mutex_init(&instances_list_lock, NULL);
}

__attribute__((constructor)) static void instances_expect_fork(void) {
  pthread_atfork(NULL, NULL, instances_forget);
}

static void *instances_exit_after_grace(void *status) {
  sleep(GRACE_SECONDS);
  _exit((int)(intptr_t)status);
}

// One device's exit delivers what the others have sent. A second exit leaves its server free for
// that.
static void instances_end_process(int status) {
  static atomic_flag is_ending = ATOMIC_FLAG_INIT;
  if (atomic_flag_test_and_set(&is_ending))
    return;
  pthread_t thread;
  if (pthread_create(&thread, NULL, instances_exit_after_grace, (void *)(intptr_t)status) == 0) {
    pthread_mutex_lock(&instances_list_lock);
    for (struct instance *instance = instances; instance; instance = instance->next)
      cgpu_server_flush(instance->server);
  }
  _exit(status);
}

static bool instance_attach(struct instance *instance) {
  int *result = (int *)(instance->channel + cgpu_server_channel_size());
  *result = -1;
  instance->runtime.attach(instance->channel, result);
  return *result == 0;
}

static int instance_wait(const struct instance *instance) {
  if (instance->wait_without_status)
    instance->wait_without_status(instance->device);
  return instance->runtime.wait ? instance->runtime.wait(instance->device) : 0;
}

// After cgpu_stop, the program's end leaves a server to refuse what its kernels may still ask.
static bool instance_is_left(const struct instance *instance) {
  return instance->server->is_refusing && instance->runtime.wait;
}

// Waits for no kernel.
static int instances_deliver(bool then_refuse) {
  int first_error = 0;
  pthread_mutex_lock(&instances_list_lock);
  for (struct instance *instance = instances; instance; instance = instance->next) {
    int error = cgpu_server_flush(instance->server);
    if (then_refuse && !atomic_exchange(&instance->server->is_refusing, true)) {
      // For what was served since the first flush.
      int later_error = cgpu_server_flush(instance->server);
      error = error ? error : later_error;
    }
    first_error = first_error ? first_error : error;
  }
  pthread_mutex_unlock(&instances_list_lock);
  return first_error;
}

static void instances_remove(struct instance **link) {
  struct instance *instance = *link;
  cgpu_server_stop(instance->server);
  pthread_mutex_lock(&instances_list_lock);
  *link = instance->next;
  pthread_mutex_unlock(&instances_list_lock);
  cgpu_server_free(instance->server);
  free(instance);
}

static bool instances_are_all_left(void) {
  pthread_mutex_lock(&instances_list_lock);
  const struct instance *instance = instances;
  while (instance && instance_is_left(instance))
    instance = instance->next;
  pthread_mutex_unlock(&instances_list_lock);
  return !instance;
}

static void instances_explain_wait(void) {
  instances_deliver(false);
  (void)fflush(stdout);
  (void)fputs("cgpu: the program has ended, and waits for a running kernel so that none of its "
              "output is lost. To end without waiting, call cgpu_stop() first.\n",
              stderr);
}

// Handlers and destructors that run after this may still launch kernels, which must not wait.
static void instances_stop(void) {
  if (instances_are_all_left())
    return;
  // Another thread may hold the lock, and wait for a kernel.
  struct cgpu_patience patience;
  __cgpu_patience_begin(&patience, SILENT_SECONDS, instances_explain_wait);
  pthread_mutex_lock(&instances_lock);
  __cgpu_patience_end(&patience);
  for (struct instance **link = &instances; *link;) {
    if (instance_is_left(*link)) {
      link = &(*link)->next;
      continue;
    }
    __cgpu_patience_begin(&patience, SILENT_SECONDS, instances_explain_wait);
    instance_wait(*link);
    __cgpu_patience_end(&patience);
    if ((*link)->runtime.detach)
      (*link)->runtime.detach((*link)->device);
    instances_remove(link);
  }
  pthread_mutex_unlock(&instances_lock);
}

// No thread may outlast this code, as in a library that is unloaded. The priority puts this after
// the exit handlers, among which is the runtime's own, which may wait for kernels.
__attribute__((destructor(101))) static void instances_stop_those_left(void) {
  pthread_mutex_lock(&instances_list_lock);
  for (struct instance *instance = instances; instance; instance = instance->next)
    if (instance_is_left(instance))
      cgpu_server_stop(instance->server);
  pthread_mutex_unlock(&instances_list_lock);
}

static int instances_add(struct instance wanted) {
  wanted.channel = wanted.runtime.allocate(cgpu_server_channel_size() + sizeof(int));
  struct instance *added = wanted.channel ? malloc(sizeof *added) : NULL;
  if (!added)
    return ENOMEM;
  *added = wanted;
  added->server = cgpu_server_start(added->channel, instances_end_process);
  if (!added->server) {
    int error = errno;
    free(added);
    return error;
  }
  pthread_mutex_lock(&instances_list_lock);
  added->next = instances;
  instances = added;
  pthread_mutex_unlock(&instances_list_lock);
  if (!instance_attach(added)) {
    int error = cgpu_server_flush(added->server);
    instances_remove(&instances);
    return error ? error : EIO;
  }
  // Registered after the handlers of the language's runtime, so it runs while that still works.
  return atexit(instances_stop) ? ENOMEM : 0;
}

static int instances_ensure(struct instance wanted) {
  for (struct instance **link = &instances; *link; link = &(*link)->next) {
    if ((*link)->device == wanted.device &&
        strcmp((*link)->runtime.name, wanted.runtime.name) == 0) {
      if (instance_attach(*link)) {
        // What was sent to the stopped services is refused before they serve again.
        if ((*link)->server->is_refusing)
          cgpu_server_flush((*link)->server);
        (*link)->server->is_refusing = false;
        return 0;
      }
      // A device that has failed keeps its server, so that cgpu_flush reports it too.
      int error = instance_wait(*link);
      if (error)
        return error;
      // The device was reset, and needs a new channel.
      instances_remove(link);
      break;
    }
  }
  return instances_add(wanted);
}

static int instances_serve(struct instance wanted) {
  pthread_mutex_lock(&instances_lock);
  int error = instances_ensure(wanted);
  pthread_mutex_unlock(&instances_lock);
  return error;
}

int __cgpu_host_serve_runtime(const struct __cgpu_runtime *runtime, int device) {
  return instances_serve((struct instance){.runtime = *runtime, .device = device});
}

int __cgpu_host_serve(const struct __cgpu_language *language, int device, const char *name,
                      void (*detach)(int device)) {
  return instances_serve(
      (struct instance){.runtime = {name, language->allocate, language->attach, detach, NULL},
                        .wait_without_status = language->wait,
                        .device = device});
}

int __cgpu_host_start(const struct __cgpu_language *language, int device) {
  return __cgpu_host_serve(language, device, "", NULL);
}

int __cgpu_host_flush(void) {
  int device_error = 0, server_error = 0;
  pthread_mutex_lock(&instances_lock);
  for (struct instance *instance = instances; instance; instance = instance->next) {
    int error = instance->server->is_refusing ? 0 : instance_wait(instance);
    device_error = device_error ? device_error : error;
    error = cgpu_server_flush(instance->server);
    server_error = server_error ? server_error : error;
  }
  pthread_mutex_unlock(&instances_lock);
  return device_error ? device_error : server_error;
}

int __cgpu_host_stop(void) {
  return instances_deliver(true);
}
