// A brain's files, each after "==NAME", then a NUL and a save without its checksum. The save is
// restored, and then played. If it is refused, the log must say so and nothing may have changed.
// An input without a save gets one that is made by playing the brain.
#include "agent/image.h"
#include "damage.h"
#include "game.h"
#include "mutator.h"

typedef struct scene {
    fuzz_host host;
    fuzz_game game; // Its brain is NULL if the files hold none.
    size_t text_size;
    const uint8_t *save;
    size_t save_size;
} scene;

static void open_scene(scene *self, const uint8_t *data, size_t size) {
    const uint8_t *end = memchr(data, 0, size);
    *self = (scene){.text_size = end ? (size_t)(end - data) : size};
    self->save = end ? end + 1 : data;
    self->save_size = end ? size - self->text_size - 1 : 0;
    fuzz_host *host = &self->host;
    fuzz_host_open(host, data, self->text_size);
    host->dice = wt_random_make(wt_hash_bytes(0, data, size), 0);
    wits_brain_def def = fuzz_game_brain_def(host, "");
    def.path = host->files[1].name;
    def.text = NULL;
    def.lint = false;
    wits_brain *brain = NULL;
    if (host->file_count > 1 && fuzz_verdict(host, wits_brain_load(host->runtime, &def, &brain))) {
        fuzz_game_open(&self->game, host, brain, wt_random_bits(&host->dice));
    }
    wits_vocabulary_release(def.vocabulary);
}

static void close_scene(scene *self) {
    if (self->game.brain) {
        fuzz_game_close(&self->game);
        wits_brain_release(self->game.brain);
    }
    fuzz_host_close(&self->host);
}

static void make_save(scene *self, wt_buffer *image) {
    fuzz_host *host = &self->host;
    fuzz_game_add(&self->game, "a", fuzz_below(host, 2) ? 100 : 1 + fuzz_below(host, 12));
    fuzz_game_play(&self->game, 1 + fuzz_below(host, 8));
    wits_agent agent = wits_crowd_find(self->game.crowd, "a");
    fuzz_game_save(&self->game, wits_agent_exists(agent) && fuzz_below(host, 3) ? &agent : NULL,
                   image);
    image->size -= FUZZ_CHECKSUM_SIZE;
}

static uint64_t remap(void *context, uint64_t entity) {
    (void)context;
    return entity / 2;
}

// The crowd has one agent, which has not started any action.
static bool restore(fuzz_game *game, const wt_buffer *image) {
    wits_restore_def def = fuzz_game_restore_def(game, image->bytes, image->size);
    def.remap_entity = fuzz_below(game->host, 4) ? NULL : remap;
    wits_agent agent = wits_crowd_find(game->crowd, "a");
    bool is_agent = wits_agent_exists(agent) && image->size >= FUZZ_HEADER_SIZE &&
                    image->bytes[FUZZ_HEADER_SIZE - 1] == WT_IMAGE_AGENT;
    game->host->errors = 0;
    return fuzz_verdict(game->host, is_agent ? wits_agent_restore(agent, &def)
                                             : wits_crowd_restore(game->crowd, &def));
}

static void play_on(fuzz_game *game, wt_buffer *scratch) {
    fuzz_host *host = game->host;
    if (fuzz_below(host, 2)) {
        fuzz_game_trace(game);
    }
    fuzz_game_describe(game);
    fuzz_game_save(game, NULL, scratch);
    if (fuzz_below(host, 4) == 0) {
        fuzz_game_reload(game, game->brain);
    }
    fuzz_game_play(game, 4);
    fuzz_game_save(game, NULL, scratch);
}

static void try_save(scene *self, const wt_buffer *image) {
    fuzz_host *host = &self->host;
    wt_buffer before = wt_buffer_make(&host->allocator);
    fuzz_game game;
    fuzz_game_open(&game, host, self->game.brain, wt_random_bits(&host->dice));
    fuzz_game_add(&game, "a", 100);
    fuzz_game_save(&game, NULL, &before);
    if (restore(&game, image)) {
        play_on(&game, &before);
    } else {
        fuzz_require(game.world.open_actions == 0);
        fuzz_game_require_save(&game, &before);
    }
    fuzz_game_close(&game);
    wt_buffer_free(&before);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    scene self;
    open_scene(&self, data, size);
    wt_buffer image = wt_buffer_make(&self.host.allocator);
    if (self.game.brain) {
        wt_buffer_add(&image, self.save, self.save_size);
        if (self.save_size == 0) {
            make_save(&self, &image);
        }
        wt_put_fixed(wt_buffer_sink(&image), wt_crc32(0, image.bytes, image.size),
                     FUZZ_CHECKSUM_SIZE);
        if (fuzz_is_verbose()) {
            fuzz_print_save(&image);
        }
        for (int round = 0; round < FUZZ_ROUNDS; round++) {
            try_save(&self, &image);
        }
    }
    wt_buffer_free(&image);
    close_scene(&self);
    return 0;
}

#ifdef WITS_FUZZ
// Puts `save` after the first `start` bytes if it fits, and gives the size of the input.
static size_t put_save(uint8_t *data, size_t start, size_t capacity, const wt_buffer *save) {
    if (start >= capacity || save->size >= capacity - start) {
        return start;
    }
    data[start] = 0;
    memcpy(data + start + 1, save->bytes, save->size);
    return start + 1 + save->size;
}

static size_t renew_save(uint8_t *data, size_t size, size_t capacity, unsigned seed) {
    scene self;
    open_scene(&self, data, size);
    wt_buffer save = wt_buffer_make(&self.host.allocator);
    if (self.game.brain) {
        self.host.dice = wt_random_make(seed, 1);
        self.game.world.seed = seed;
        make_save(&self, &save);
        size = put_save(data, self.text_size, capacity, &save);
    }
    wt_buffer_free(&save);
    close_scene(&self);
    return size;
}

// The brain stays as it is: other targets change those.
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed) {
    uint8_t *end = memchr(data, 0, size);
    size_t start = end ? (size_t)(end - data) + 1 : size;
    if (size - start <= FUZZ_HEADER_SIZE || size > capacity || seed % 32 == 0) {
        return renew_save(data, WT_MIN(size, capacity), capacity, seed);
    }
    fuzz_host host;
    fuzz_host_open(&host, data, 0);
    host.dice = wt_random_make(seed, 0);
    wt_buffer save = wt_buffer_make(&host.allocator);
    wt_buffer_add(&save, data + start, FUZZ_HEADER_SIZE);
    size_t terms = start + FUZZ_HEADER_SIZE;
    size = fuzz_below(&host, 8) && fuzz_damage(&host, data + terms, size - terms, &save)
               ? put_save(data, start - 1, capacity, &save)
               : start + LLVMFuzzerMutate(data + start, size - start, capacity - start);
    wt_buffer_free(&save);
    fuzz_host_close(&host);
    return size;
}
#endif
