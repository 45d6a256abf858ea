#include "frogs/picture.h"

#include <GL/freeglut.h>
#include <math.h>
#include <stdio.h>

#define PI 3.14159265F

// Colours are 0xRRGGBBAA.
static void colour(uint32_t rgba) {
    glColor4ub((GLubyte)(rgba >> 24), (GLubyte)(rgba >> 16), (GLubyte)(rgba >> 8), (GLubyte)rgba);
}

// An oval, pulled apart by `flat_x` and `flat_y` into a box with round corners.
static void blob(uint32_t rgba, float x, float y, float radius_x, float radius_y, float flat_x,
                 float flat_y) {
    colour(rgba);
    glBegin(GL_TRIANGLE_FAN);
    for (int i = 0; i < 32; i++) {
        float angle = ((float)i + 0.5F) * PI / 16;
        glVertex2f(x + radius_x * cosf(angle) + copysignf(flat_x, cosf(angle)),
                   y + radius_y * sinf(angle) + copysignf(flat_y, sinf(angle)));
    }
    glEnd();
}

static void oval(uint32_t rgba, float x, float y, float radius_x, float radius_y) {
    blob(rgba, x, y, radius_x, radius_y, 0, 0);
}

static void box(uint32_t rgba, float x, float y, float width, float height, float corner) {
    blob(rgba, x, y, corner, corner, width / 2 - corner, height / 2 - corner);
}

static void band(uint32_t rgba, float bottom, float top) {
    colour(rgba);
    glRectf(0, bottom, WORLD_WIDTH, top);
}

// Spreads scenery evenly, without a pattern that the eye can see.
static float scatter(int index, float stride, float range) {
    return fmodf((float)(index + 1) * stride, 1) * range;
}

static void draw_meadow(void) {
    band(0x9CCB6BFF, 0, WORLD_HEIGHT);
    for (int i = 0; i < 70; i++) {
        float x = scatter(i, 0.7549F, WORLD_WIDTH);
        float y = scatter(i, 0.5698F, NEAR_KERB - 0.9F);
        if (i % 5 > 1) {
            oval(0x8ABD5CFF, x, y, 0.45F, 0.12F);
            continue;
        }
        for (int petal = 0; petal < 5; petal++) {
            float angle = (float)petal * 2 * PI / 5;
            oval(i % 2 ? 0xFFFFFFFF : 0xF7C6DCFF, x + 0.11F * cosf(angle), y + 0.11F * sinf(angle),
                 0.08F, 0.08F);
        }
        oval(0xF6C445FF, x, y, 0.07F, 0.07F);
    }
}

static void draw_pond(float seconds) {
    for (int i = 0; i <= 8; i++) {
        oval(0xE3D6A4FF, 4.0F * (float)i, 17, 3.6F, 2.4F + scatter(i, 0.618F, 0.5F));
    }
    for (int i = 0; i <= 8; i++) {
        oval(0x63B4D8FF, 4.0F * (float)i, 17.2F, 3.5F, 2.3F + scatter(i, 0.618F, 0.5F));
    }
    for (int i = 0; i < 26; i++) {
        float x = 1.25F * (float)i + scatter(i, 0.7549F, 0.8F) + 0.15F * sinf(seconds + (float)i);
        float y = 15.8F + scatter(i, 0.3247F, 1.8F);
        if (i % 2) {
            box(0xFFFFFF50, x, y, 0.9F, 0.07F, 0.035F);
        } else {
            oval(0x7CC47FFF, x, y, 0.5F, 0.42F);
            oval(0x63B4D8FF, x + 0.36F, y, 0.3F, 0.06F);
        }
    }
}

static void draw_tarmac(void) {
    band(0xD9D5CBFF, NEAR_KERB - 0.45F, FAR_KERB + 0.45F);
    band(0x4A4E5AFF, NEAR_KERB + 0.15F, FAR_KERB - 0.15F);
    for (int row = NEAR_KERB + 2; row < FAR_KERB; row += 2) {
        bool middle = row == (NEAR_KERB + FAR_KERB) / 2;
        for (int x = 1; x < WORLD_WIDTH; x += 2) {
            box(middle ? 0xF2CC5BFF : 0xE8E8E8FF, (float)x, (float)row, middle ? 2.1F : 1, 0.1F,
                0.03F);
        }
    }
}

static void draw_car(const car *self, uint32_t paint) {
    box(0x00000040, self->x + 0.08F, self->y - 0.12F, CAR_LENGTH, CAR_WIDTH, 0.35F);
    glPushMatrix();
    glTranslatef(self->x, self->y, 0);
    glScalef((self->speed < -0.5F ? -CAR_LENGTH : CAR_LENGTH) / 2.4F, CAR_WIDTH / 1.25F, 1);
    for (int i = 0; i < 4; i++) {
        box(0x1E2026FF, i < 2 ? -0.7F : 0.7F, i % 2 ? -0.55F : 0.55F, 0.5F, 0.22F, 0.08F);
    }
    box(paint, 0, 0, 2.4F, 1.14F, 0.32F);
    box(0x26384AFF, -0.12F, 0, 1.45F, 0.92F, 0.26F);
    box(paint, -0.2F, 0, 0.78F, 0.84F, 0.12F);
    oval(0xFFF6C8FF, 1.1F, 0.34F, 0.07F, 0.12F);
    oval(0xFFF6C8FF, 1.1F, -0.34F, 0.07F, 0.12F);
    glPopMatrix();
}

// One side of a frog that faces up. `stretch` is from 0 at rest to 1 in mid-air.
static void draw_limbs(uint32_t skin, float stretch) {
    oval(skin, 0.34F, -0.2F - 0.2F * stretch, 0.14F, 0.24F + 0.15F * stretch);
    oval(skin, 0.46F, -0.4F - 0.4F * stretch, 0.16F, 0.07F);
    oval(skin, 0.36F, 0.22F + 0.12F * stretch, 0.14F, 0.06F);
}

static void draw_frog(const frog *self) {
    float rest = fabsf(self->goal_x - self->x) + fabsf((float)self->row - self->y);
    float stretch =
        self->flat ? 1 : sinf(PI * fminf(self->pose == JUMPING ? 2 * self->pose_left : rest, 1));
    float size = 1.1F + (self->flat ? 0 : 0.3F * stretch);
    float degrees = self->heading > 0 ? 0 : 180;
    degrees += self->pose == LOOKING_LEFT ? 40.0F : self->pose == LOOKING_RIGHT ? -40.0F : 0;
    degrees = self->x == self->goal_x ? degrees : copysignf(90, self->x - self->goal_x);

    if (!self->flat) {
        oval(0x00000030, self->x + 0.06F, self->y - 0.1F - 0.2F * stretch, 0.46F, 0.46F);
    }
    glPushMatrix();
    glTranslatef(self->x, self->y, 0);
    glRotatef(degrees, 0, 0, 1);
    glScalef(self->flat ? 1.5F : size, size, 1);
    if (self->pose == CROAKING && !self->flat) {
        float swell = 0.14F + 0.14F * fabsf(sinf(2 * PI * self->pose_left));
        oval(0xFBF0B8FF, 0, 0.42F, swell, swell);
    }
    for (int side = 0; side < 2; side++) {
        draw_limbs(self->flat ? 0x6F8A5EFF : 0x1F7F38FF, stretch);
        glScalef(-1, 1, 1);
    }
    oval(self->flat ? 0x7E9A6AFF : 0x2FA548FF, 0, 0, 0.32F, 0.42F);
    for (int side = 0; side < 2; side++) {
        oval(0xFFFFFFFF, 0.17F, 0.31F, 0.12F, 0.12F);
        oval(0x14201AFF, 0.17F, 0.34F, self->flat ? 0.09F : 0.06F, self->flat ? 0.02F : 0.06F);
        glScalef(-1, 1, 1);
    }
    glPopMatrix();
}

// Centred, on a plate. Bitmap fonts do not scale, so sizes are turned from pixels into units.
static void label(void *font, const char *text, float x, float y, float pixels) {
    const unsigned char *letters = (const unsigned char *)text;
    float width = (float)glutBitmapLength(font, letters) / pixels;
    float height = (float)glutBitmapHeight(font) / pixels;
    box(0x1B2430B0, x, y, width + height, height * 1.2F, height * 0.6F);
    colour(0xFFFFFFFF);
    glRasterPos2f(fmaxf(x - width / 2, 0), y - height * 0.28F);
    glutBitmapString(font, letters);
}

static void draw_frogs(const road *world, bool flat) {
    for (const frog *each = world->frogs; each < world->frogs + MOST_FROGS; each++) {
        if (each->road && each->flat == flat) {
            draw_frog(each);
        }
    }
}

static void draw_labels(const road *world, float pixels, bool paused) {
    for (const frog *each = world->frogs; each < world->frogs + MOST_FROGS; each++) {
        const char *state = each->road ? host_state(each->mind) : "";
        if (*state) {
            label(GLUT_BITMAP_HELVETICA_10, state, each->x, each->y - 0.7F - 8 / pixels, pixels);
        }
    }
    char score[80];
    snprintf(score, sizeof score, "%d crossed    %d squashed%s", world->crossed, world->squashed,
             paused ? "    paused" : "");
    label(GLUT_BITMAP_HELVETICA_18, score, WORLD_WIDTH / 2.0F, WORLD_HEIGHT - 20 / pixels, pixels);
    label(GLUT_BITMAP_HELVETICA_12,
          "arrows: drive the red car    space: horn    click: add a frog    P: pause    "
          "F: full screen    Esc: quit",
          WORLD_WIDTH / 2.0F, 14 / pixels, pixels);
}

void picture_draw(const road *world, float pixels, bool paused) {
    static const uint32_t paints[] = {0x4F8FD9FF, 0xF2B84BFF, 0xEDEDF0FF, 0x9B7BD4FF, 0x4CC2B8FF};
    glLoadIdentity();
    glOrtho(0, WORLD_WIDTH, 0, WORLD_HEIGHT, -1, 1);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);

    draw_meadow();
    draw_pond((float)world->steps / STEPS_PER_SECOND);
    draw_tarmac();
    draw_frogs(world, true);
    for (int i = 0; i < TRAFFIC; i++) {
        draw_car(&world->traffic[i], paints[i % 5]);
    }
    float blast = 8 - 14 * world->horn_left;
    oval(0xFFFFFF00 | (uint32_t)(160 * world->horn_left), world->player.x, world->player.y, blast,
         blast);
    draw_car(&world->player, 0xE63946FF);
    draw_frogs(world, false);
    draw_labels(world, pixels, paused);
}
