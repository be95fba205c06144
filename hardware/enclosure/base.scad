// The base, and the two parts that go into it: the roof and the SD card's cover.

card_y = pi_size.y / 2 - pi_card_y;
card_door = [20, 5, 15];  // width, sill, shoulder
socket_door = [13.5, 7.2, 14.5];

// A doorway whose top slopes at 45 degrees to a 5 mm bridge.
module door(size) {
    half = size[0] / 2;
    top = size[2] + half - 2.5;
    polygon([[-half, size[1]], [half, size[1]], [half, size[2]], [2.5, top], [-2.5, top],
             [-half, size[2]]]);
}

// Turns what runs down the wall away from a doorway.
module eyebrow(size) {
    half = size[0] / 2 + 3.5;
    peak = size[2] + half + 0.5;
    upright(outer_r - 1.6, outer_r + 1.4)
        polygon([[-half, peak - half], [0, peak], [half, peak - half], [half, peak - half + 2.2],
                 [0, peak + 2.2], [-half, peak - half + 2.2]]);
}

module doorways() {
    in_gap(pi_gap) translate([0, card_y]) let ($door = card_door, $name = "SD") children();
    in_gap(power_gap) let ($door = socket_door, $name = "5V") children();
    in_gap(admin_gap) let ($door = socket_door, $name = "ADMIN") children();
}

module door_name() translate([0, 36]) label($name, 4.5);

module tub() rotate_extrude(convexity = 4) polygon([
    [0, 0], [deck_r - 0.8, 0], [deck_r, 0.8], [deck_r, 3], [outer_r, 3 + lip],
    [outer_r, deck_z + groove - 0.2], [inner_r, deck_z + groove - 0.2], [inner_r, floor_z],
    [0, floor_z],
]);

// A bracket each side of every button takes the slam into the wall.
module brackets() {
    x = button_nut / 2 + 0.5;
    reach = sqrt((inner_r + 0.6) ^ 2 - (x + wall) ^ 2) - seat_r;
    at_seats() for (near = [x, -x - wall]) upright(near, near + wall)
        polygon([[2, deck_z], [-reach - 0.8, deck_z], [-reach - 0.8, deck_z - reach - 8],
                 [2, deck_z - 2]]);
}

module post(pilot) difference() {
    between(1, board_z) circle(d = 6);
    between(floor_z, board_z + 1) circle(d = pilot, $fn = 10);
}

module socket_block() difference() {
    between(1, board_z) translate([-7.5, -socket_size.y / 2]) square([8.6, socket_size.y]);
    between(floor_z, board_z + 1) for (side = [-1, 1])
        translate([-2.54, side * socket_holes / 2]) circle(d = m2_pilot, $fn = 10);
}

// A cable tie goes under it.
module anchor() upright(-2.5, 2.5) difference() {
    translate([-4.5, 1]) square([9, floor_z + 3.4]);
    translate([-2.3, 0]) square([4.6, floor_z + 2.2]);
}

piezo_x = against_wall(piezo_size.x + 1);
piezo_z = board_z + piezo_size.x / 2;

// The piezo drops in from above, face to the wall, with its pins through the slot behind.
module piezo_pocket() {
    half = piezo_size.x / 2 + 0.3;
    back = piezo_x - piezo_size.y - 0.6;
    difference() {
        between(1, piezo_z + 4) translate([back - 1.6, -half - 1.6])
            square([piezo_size.y + 3.6, 2 * half + 3.2]);
        between(board_z, deck_z) {
            translate([back, -half]) square([20, 2 * half]);
            translate([back - 3, -8]) square([4, 16]);
        }
    }
}

module base() difference() {
    union() {
        tub();
        brackets();
        doorways() eyebrow($door);
        at_pi() at(pi_holes) post(m25_pilot);
        at_sockets() {
            socket_block();
            translate([-26, 0]) rotate(90) anchor();
        }
        in_gap(piezo_gap) piezo_pocket();
        in_gap(pi_gap) {
            at(board_centres) at([[-board_holes / 2, 0], [board_holes / 2, 0]]) post(m25_pilot);
            // The boards' screws are on their centre lines: these stop them rocking.
            at(board_centres) for (side = [-1, 1]) between(1, board_z)
                translate([0, side * (board_size.y / 2 - 0.4)]) square([10, 1.6], center = true);
            at(pillars) between(1, deck_z) circle(d = pillar);
            at([for (p = pillars) if (p.y != 0) p]) between(1, roof_z)
                square([26, wall], center = true);
            translate(roof_post) between(1, roof_z) circle(d = 8);
            at([[-57, 17], [-57, -17]]) anchor();
        }
    }
    doorways() {
        upright(against_wall($door[0]) + 0.2, deck_r + 1) door($door);
        upright(outer_r - 0.9, deck_r) door_name();
    }
    in_gap(piezo_gap) upright(inner_r - 1, deck_r) for (y = [-4, 0, 4])
        translate([y, piezo_z]) square([1.8, y == 0 ? 14 : 9], center = true);
    // A tie through these two holds the power lead, so that a tug never reaches the socket.
    for (mm = [19, 25]) in_gap(power_gap) rotate(-mm / outer_r * 180 / PI)
        upright(inner_r - 1, deck_r) translate([-1, 8]) square([2, 5]);
    in_gap(pi_gap) at(pillars) {
        between(-1, deck_z - 10) circle(d = 6.4);
        between(0, deck_z + 1) circle(d = m3_clear, $fn = 12);
    }
    in_gap(pi_gap) translate(roof_post) between(roof_z - 14, deck_z) circle(d = m3_pilot, $fn = 10);
    between(-1, floor_z + nudge) {
        at_seats() circle(d = 5);
        in_gap(pi_gap) for (x = [-24, 24], side = [-1, 1])
            translate([x, side * roof_size.y / 2]) circle(d = 5);
    }
}

// Whatever gets past the centre buttons lands here and runs off clear of the boards.
module roof() in_gap(pi_gap) difference() {
    half = roof_size / 2;
    union() {
        gable(-half.x, half.x, 1);
        for (x = [-half.x, half.x - 1.6]) gable(x, x + 1.6, 2.6);
        translate(roof_post) between(roof_z, roof_z + 5.4) circle(d = 8);
    }
    at(pillars) between(roof_z - 1, deck_z) circle(d = pillar + 0.6);
    translate(roof_post) between(roof_z - 1, deck_z) circle(d = m3_clear, $fn = 12);
}

module gable(near, far, eaves) {
    half = roof_size.y / 2;
    upright(near, far) translate([0, roof_z])
        polygon([[-half, 0], [half, 0], [half, eaves], [0, eaves + half * tan(slope)],
                 [-half, eaves]]);
}

cover_x = outer_r + 1.7;  // its outer face

module cover() in_gap(pi_gap) translate([0, card_y]) {
    upright(outer_r + 0.1, cover_x) intersection() {
        offset(delta = 1.2) door(card_door);
        translate([-20, card_door[1] - 0.2]) square(40);
    }
    upright(inner_r - 0.6, outer_r + 0.2) difference() {
        offset(delta = -0.1) door(card_door);
        offset(delta = -1.3) door(card_door);
    }
}
