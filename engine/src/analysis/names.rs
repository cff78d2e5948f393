//! What people call the objects of Conway's rule.

/// By apgcode, about in the order of how often soups leave them.
pub(crate) const NAMES: &[(&str, &str)] = &[
    ("xs4_33", "block"),
    ("xp2_7", "blinker"),
    ("xs6_696", "beehive"),
    ("xq4_153", "glider"),
    ("xs7_2596", "loaf"),
    ("xs5_253", "boat"),
    ("xs6_356", "ship"),
    ("xs4_252", "tub"),
    ("xs8_6996", "pond"),
    ("xs7_25ac", "long boat"),
    ("xp2_7e", "toad"),
    ("xs12_g8o653z11", "ship-tie"),
    ("xp2_318c", "beacon"),
    ("xs6_25a4", "barge"),
    ("xs14_g88m952z121", "half-bakery"),
    ("xs8_69ic", "mango"),
    ("xs7_178c", "eater 1"),
    ("xq4_6frc", "lightweight spaceship"),
    ("xs8_25ak8", "long barge"),
    ("xs6_39c", "aircraft carrier"),
    ("xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", "pulsar"),
    ("xs14_69bqic", "paperclip"),
    ("xq4_27dee6", "middleweight spaceship"),
    ("xs8_35ac", "long ship"),
    ("xs9_31ego", "integral sign"),
    ("xs8_3pm", "shillelagh"),
    ("xs10_g8o652z01", "boat-tie"),
    ("xs6_bd", "snake"),
    ("xs14_g88b96z123", "big S"),
    ("xs16_g88m996z1221", "bipond"),
    ("xs9_178ko", "trans-boat with tail"),
    ("xs11_g8o652z11", "boat tie ship"),
    ("xs9_4aar", "hat"),
    ("xq4_27deee6", "heavyweight spaceship"),
    ("xs10_35ako", "very long ship"),
    ("xs9_25ako", "very long boat"),
    ("xs8_178k8", "tub with tail"),
    ("xs12_raar", "mirrored table"),
    ("xs18_rhe0ehr", "dead spark coil"),
    ("xs8_312ko", "canoe"),
    ("xs16_j1u0696z11", "beehive on dock"),
    ("xs14_6970796", "cis-mirrored bun"),
    ("xs15_354cgc453", "moose antlers"),
    ("xs10_32qr", "block on table"),
    ("xs14_j1u066z11", "block on dock"),
    ("xs16_69egmiczx1", "scorpion"),
    ("xs10_178kk8", "beehive with tail"),
    ("xs17_2ege1ege2", "twin hat"),
    ("xs10_69ar", "loop"),
    ("xs7_3lo", "long snake"),
    ("xs14_69bo8a6", "fourteener"),
    ("xp15_4r4z4r4", "pentadecathlon"),
    ("xs14_39e0e93", "cis-mirrored bookend"),
    ("xs9_178kc", "cis-boat with tail"),
    ("xs11_g0s453z11", "elevener"),
    ("xs12_330f96", "block on cap"),
    ("xp2_2a54", "clock"),
    ("xp2_0g0k053z32", "quadpole"),
    ("xp8_gk2gb3z11", "figure eight"),
    ("xq10_o5995ozes88sezw33", "copperhead"),
];

/// Under another rule, an object has its name only if it has the same code, and so the same shape
/// and period.
pub(super) fn of(apgcode: &str) -> Option<&'static str> {
    NAMES
        .iter()
        .find(|(code, _)| *code == apgcode)
        .map(|(_, name)| *name)
}
