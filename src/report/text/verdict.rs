//! What a comparison shows, in plain words.

use super::unit;
use crate::study::Ranking;
use crate::words::{Scale, listed, measure_name, roughly};

const MOST_NAMED: usize = 4;

/// The verdict for a reader, who should have the answer before hearing whether the simulation shows it.
pub fn answer_first(ranking: &Ranking) -> Vec<String> {
    let mut points = verdict(ranking);
    let (leader, rivals) = leader_and_rivals(ranking);
    let answer = exact_values(ranking, leader, &rivals);
    points.sort_by_key(|point| Some(point) != answer.as_ref());
    points
}

/// The rivals are those who do not play just as the leader does, the best first.
fn leader_and_rivals(ranking: &Ranking) -> (usize, Vec<usize>) {
    let order = ranking.order();
    let leader = order[0];
    (leader, order.into_iter().filter(|&it| ranking.rows[it].twin != ranking.rows[leader].twin).collect())
}

/// One sentence or two on each point.
pub fn verdict(ranking: &Ranking) -> Vec<String> {
    let order = ranking.order();
    let (leader, rivals) = leader_and_rivals(ranking);
    let mut points = Vec::new();
    if ranking.figure(leader).best().is_none() {
        points.push("No game was finished, so nothing can be said.".into());
    } else if order.len() == 1 {
        points.push(format!("{} has no rival here: name more strategies to rank it.", ranking.name(leader)));
    } else if !rivals.is_empty() {
        points.extend(ranking.sampling.map(|_| simulation(ranking, leader, &rivals)));
        points.extend(exact_values(ranking, leader, &rivals));
        points.extend(head_to_head(ranking));
    }
    let alike = |first| order.iter().copied().filter(|&place| ranking.rows[place].twin == first).collect::<Vec<_>>();
    let twins: Vec<Vec<usize>> = (0..order.len()).map(alike).filter(|twins| twins.len() > 1).collect();
    if twins.len() > MOST_NAMED {
        let count: usize = twins.iter().map(Vec::len).sum();
        points.push(format!("{count} strategies fall into {} sets of twins, which play identically.", twins.len()));
    } else {
        points.extend(twins.iter().map(|twins| format!("{} play identically.", names(ranking, twins))));
    }
    points
}

fn simulation(ranking: &Ranking, leader: usize, rivals: &[usize]) -> String {
    let trails = |&rival: &usize| {
        ranking.gap(leader, rival).is_some_and(|gap| gap.is_real() && gap.value * ranking.direction() > 0.0)
    };
    let close: Vec<usize> = rivals.iter().copied().filter(|rival| !trails(rival)).collect();
    let name = ranking.name(leader);
    if close.is_empty() {
        let lead = ranking.gap(leader, rivals[0]).map(|gap| amount(ranking, gap.value, 2)).unwrap_or_default();
        return format!(
            "{name} leads {} by {lead} in the simulation, and that is real, not noise.",
            ranking.name(rivals[0])
        );
    }
    let games = close.iter().filter_map(|&rival| {
        let gap = ranking.gap(leader, rival)?;
        gap.games_to_show(ranking.exact_gap(leader, rival).unwrap_or(gap.value))
    });
    let all_tie = close.iter().all(|&rival| ranking.exact_gap(leader, rival) == Some(0.0));
    // By bad luck a run can miss a gap that it would usually show.
    let enough = |games: f64| roughly(games.max(2.0 * ranking.sampling.map_or(0.0, |run| run.games as f64)).ceil());
    let remedy = match games.reduce(f64::max) {
        _ if all_tie => "No number of games would.".into(),
        Some(games) if ranking.no_exact.is_some() => {
            format!("If the gaps are as they seem, about {} games would.", enough(games))
        }
        Some(games) => format!("About {} games would.", enough(games)),
        None => "It takes more games to say how many would.".into(),
    };
    format!("The simulation cannot separate {name} from {}. {remedy}", names(ranking, &close))
}

fn exact_values(ranking: &Ranking, leader: usize, rivals: &[usize]) -> Option<String> {
    ranking.figure(leader).exact.filter(|_| ranking.no_exact.is_none())?;
    let level = rivals.iter().take_while(|&&rival| ranking.exact_gap(leader, rival) == Some(0.0)).count();
    let best = names(ranking, &[&[leader], &rivals[..level]].concat());
    let average = if ranking.pairings.is_empty() { "" } else { "average " };
    let verb = if level == 0 { "has" } else { "tie for" };
    let lead = rivals.get(level).and_then(|&next| {
        Some(format!(", {} better than {}", amount(ranking, ranking.exact_gap(leader, next)?, 3), ranking.name(next)))
    });
    Some(format!(
        "By the exact values, {best} {verb} the best {average}{}{}.",
        measure_name(ranking.measure),
        lead.unwrap_or_default()
    ))
}

fn head_to_head(ranking: &Ranking) -> Option<String> {
    let unbeaten = ranking.unbeaten(&ranking.head_to_head()?);
    Some(match (&ranking.no_exact, names(ranking, &unbeaten)) {
        _ if unbeaten.is_empty() => "Head to head, every strategy is beaten by another.".into(),
        (None, names) => format!("Head to head, no other strategy here beats {names}."),
        (Some(_), names) => format!("Head to head, no other strategy here is shown to beat {names}."),
    })
}

fn amount(ranking: &Ranking, gap: f64, digits: i32) -> String {
    let unit = unit(ranking.measure);
    format!("{} {unit}", Scale::of_digits(ranking.measure, gap, digits).bare(gap.abs()))
}

/// `a, b and c`, or `a, b, c and 7 more`.
fn names(ranking: &Ranking, places: &[usize]) -> String {
    let mut names: Vec<String> = places.iter().map(|&place| ranking.name(place).to_owned()).collect();
    if names.len() > MOST_NAMED {
        names.splice(MOST_NAMED - 1.., [format!("{} more", places.len() + 1 - MOST_NAMED)]);
    }
    listed(names)
}
