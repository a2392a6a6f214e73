// One server for each device that a program has started, all stopped when the program ends.
#include "cgpu_server.h"
#include "include/cgpu-support/host.h"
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

struct instance {
  struct instance *next;
  struct __cgpu_language language;
  const char *language_name;
  void (*detach)(int device);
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
  instance->language.attach(instance->channel, result);
  return *result == 0;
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

// Handlers and destructors that run after this may still launch kernels, which must not wait.
static void instances_stop(void) {
  pthread_mutex_lock(&instances_lock);
  while (instances) {
    instances->language.wait(instances->device);
    if (instances->detach)
      instances->detach(instances->device);
    instances_remove(&instances);
  }
  pthread_mutex_unlock(&instances_lock);
}

static int instances_add(struct instance wanted) {
  wanted.channel = wanted.language.allocate(cgpu_server_channel_size() + sizeof(int));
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
        strcmp((*link)->language_name, wanted.language_name) == 0) {
      if (instance_attach(*link))
        return 0;
      // The device was reset, and needs a new channel.
      instances_remove(link);
      break;
    }
  }
  return instances_add(wanted);
}

int __cgpu_host_serve(const struct __cgpu_language *language, int device, const char *name,
                      void (*detach)(int device)) {
  pthread_mutex_lock(&instances_lock);
  int error = instances_ensure((struct instance){
      .language = *language, .language_name = name, .detach = detach, .device = device});
  pthread_mutex_unlock(&instances_lock);
  return error;
}

int __cgpu_host_start(const struct __cgpu_language *language, int device) {
  return __cgpu_host_serve(language, device, "", NULL);
}

int __cgpu_host_flush(void) {
  int first_error = 0;
  pthread_mutex_lock(&instances_lock);
  for (struct instance *instance = instances; instance; instance = instance->next) {
    instance->language.wait(instance->device);
    int error = cgpu_server_flush(instance->server);
    first_error = first_error ? first_error : error;
  }
  pthread_mutex_unlock(&instances_lock);
  return first_error;
}
