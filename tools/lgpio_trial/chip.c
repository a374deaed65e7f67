/* GPIO chips for LD_PRELOAD. /dev/gpiochipN is the file $CHIPS/gpiochipN, which holds its label.
 * Only chip $HEADER has wires: the others refuse every claim. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <linux/gpio.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

enum { LINES = 54, DESCRIPTORS = 1024, BOUNCE_NS = 300000 };

static struct line {
    int claimed, events, grounded, output;
    __u64 flags;
    char consumer[GPIO_MAX_NAME_SIZE];
} lines[LINES];
static struct { int is_chip, number; struct line *line; } descriptors[DESCRIPTORS];
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static __u64 now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1000000000ull + time.tv_nsec;
}

static int refuse(int error) {
    errno = error;
    return -1;
}

int level(int pin) {
    struct line *line = &lines[pin];
    if (line->flags & GPIO_V2_LINE_FLAG_OUTPUT) return line->output;
    return !line->grounded && (pin == 2 || pin == 3 || line->flags & GPIO_V2_LINE_FLAG_BIAS_PULL_UP);
}

static void touch(int pin, int grounded) {
    pthread_mutex_lock(&lock);
    struct line *line = &lines[pin];
    int before = level(pin);
    line->grounded = grounded;
    __u64 edge = before ? GPIO_V2_LINE_FLAG_EDGE_FALLING : GPIO_V2_LINE_FLAG_EDGE_RISING;
    if (line->claimed && level(pin) != before && line->flags & edge) {
        struct gpio_v2_line_event event = {.timestamp_ns = now(), .offset = pin};
        event.id = before ? GPIO_V2_LINE_EVENT_FALLING_EDGE : GPIO_V2_LINE_EVENT_RISING_EDGE;
        if (write(line->events, &event, sizeof event) < 0) abort();
    }
    pthread_mutex_unlock(&lock);
}

/* Closes or opens the switch from this pin to ground. Each bounce undoes that for a moment. */
void contact(int pin, int closed, int bounces) {
    for (int edge = 0; edge <= 2 * bounces; edge++) {
        touch(pin, edge % 2 ? !closed : closed);
        for (__u64 until = now() + BOUNCE_NS; now() < until;) continue;
    }
}

int open(const char *path, int flags, ...) {
    va_list rest;
    va_start(rest, flags);
    int mode = va_arg(rest, int), number;
    va_end(rest);
    char stand_in[4096];
    int is_chip = sscanf(path, "/dev/gpiochip%d", &number) == 1;
    if (is_chip) snprintf(stand_in, sizeof stand_in, "%s/gpiochip%d", getenv("CHIPS"), number);
    int fd = syscall(SYS_openat, AT_FDCWD, is_chip ? stand_in : path, flags, mode);
    if (is_chip && fd >= 0) descriptors[fd].is_chip = 1, descriptors[fd].number = number;
    return fd;
}

int close(int fd) {
    if (fd >= 0 && fd < DESCRIPTORS) {
        struct line *line = descriptors[fd].line;
        if (line) {
            pthread_mutex_lock(&lock);
            syscall(SYS_close, line->events);
            *line = (struct line){.grounded = line->grounded};
            pthread_mutex_unlock(&lock);
        }
        memset(&descriptors[fd], 0, sizeof descriptors[fd]);
    }
    return syscall(SYS_close, fd);
}

static int claim(struct gpio_v2_line_request *request) {
    struct line *line = &lines[request->offsets[0]];
    int ends[2];
    if (line->claimed) return refuse(EBUSY);
    if (request->num_lines != 1 || pipe2(ends, O_CLOEXEC)) return refuse(EINVAL);
    line->claimed = 1, line->events = ends[1], line->flags = request->config.flags;
    line->output = request->config.num_attrs && request->config.attrs[0].attr.values & 1;
    memcpy(line->consumer, request->consumer, sizeof line->consumer);
    descriptors[request->fd = ends[0]].line = line;
    return 0;
}

static int ask_chip(int fd, unsigned long request, void *argument) {
    if (request == GPIO_GET_CHIPINFO_IOCTL) {
        struct gpiochip_info *chip = memset(argument, 0, sizeof *chip);
        snprintf(chip->name, sizeof chip->name, "gpiochip%d", descriptors[fd].number);
        chip->lines = LINES;
        return pread(fd, chip->label, sizeof chip->label - 1, 0) < 0 ? -1 : 0;
    }
    if (descriptors[fd].number != atoi(getenv("HEADER"))) return refuse(EPERM);
    if (request == GPIO_V2_GET_LINE_IOCTL) return claim(argument);
    if (request != GPIO_V2_GET_LINEINFO_IOCTL) return refuse(ENOTTY);
    struct gpio_v2_line_info *info = argument;
    struct line *line = &lines[info->offset];
    info->flags = line->claimed ? line->flags | GPIO_V2_LINE_FLAG_USED : GPIO_V2_LINE_FLAG_INPUT;
    memcpy(info->consumer, line->consumer, sizeof info->consumer);
    return 0;
}

int ioctl(int fd, unsigned long request, ...) {
    va_list rest;
    va_start(rest, request);
    void *argument = va_arg(rest, void *);
    va_end(rest);
    int known = fd >= 0 && fd < DESCRIPTORS;
    if (known && descriptors[fd].is_chip) return ask_chip(fd, request, argument);
    struct line *line = known ? descriptors[fd].line : NULL;
    if (!line) return syscall(SYS_ioctl, fd, request, argument);
    struct gpio_v2_line_values *values = argument;
    if (request == GPIO_V2_LINE_GET_VALUES_IOCTL) values->bits = level(line - lines);
    else if (request == GPIO_V2_LINE_SET_VALUES_IOCTL) line->output = values->bits & 1;
    else return refuse(ENOTTY);
    return 0;
}
