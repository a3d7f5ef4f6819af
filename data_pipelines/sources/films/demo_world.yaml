# What the invented films are made of, and how people ask about them.

syllables: [al, an, bar, bel, bo, cal, cor, da, del, dor, el, fen, fi, gar, gil, hal, ho, is, jo, ka, kel, la,
  lin, lo, mar, mi, mor, na, nel, o, pa, per, quin, ra, ren, ros, sa, sel, ta, tor, u, val, ve, win, ya, zel]
title_forms: ["{name}", "The {noun} of {name}", "{name}'s {noun}", "{adjective} {name}", "Return to {name}",
  "The {adjective} {noun} of {name}", "A {noun} for {name}", "Goodbye, {name}", "{name} and the {noun}"]
adjectives: [Silent, Crimson, Last, Hollow, Distant, Golden, Broken, Restless, Hidden, Northern, Pale, Burning]
nouns: [Lantern, Harbour, Meadow, Mirror, Letter, Tower, Winter, Compass, Garden, Bridge, Shadow, Promise]

has_genre: [Action, Adventure, Comedy, Crime, Documentary, Drama, Fantasy, Horror, Musical, Mystery, Romance,
  Thriller, War, Western]
in_language: [Arabic, Danish, English, Finnish, French, German, Greek, Hindi, Italian, Japanese, Korean, Polish,
  Spanish, Swedish]
has_imdb_rating: [awful, bad, average, good, excellent]
has_imdb_votes: [unknown, obscure, well known, famous]
has_tags: [amnesia, ballet, beekeeping, betrayal, boxing, chess, circus life, cooking, dragons, exile,
  friendship, ghosts, gold mining, jazz, journalism, lighthouses, mountains, pirates, politics, revenge, robots,
  sailing, small towns, smuggling, space travel, spies, time travel, trains, twins, volcanoes]

questions:
  directed_by:
    - who directed {film}?
    - Who directed the picture {film}?
    - "{film} was directed by whom?"
    - can you tell me who directed {film}?
    - name the director of {film}
    - which director made {film}?
    - who is credited as the director of {film}?
    - do you know the director of {film}?
  written_by:
    - who wrote {film}?
    - Who wrote the picture {film}?
    - "{film} was written by whom?"
    - can you tell me who wrote {film}?
    - name the writer of {film}
    - which writer is behind {film}?
    - who wrote the script of {film}?
    - whose screenplay is {film}?
  starred_actors:
    - who stars in {film}?
    - Who starred in the picture {film}?
    - "{film} starred whom?"
    - can you tell me who acted in {film}?
    - name the actors of {film}
    - which actors appear in {film}?
    - who is in the cast of {film}?
    - do you know who acted in {film}?
  release_year:
    - when did {film} come out?
    - When was the picture {film} released?
    - "{film} came out in which year?"
    - can you tell me when {film} was released?
    - name the release year of {film}
    - in which year was {film} released?
    - which year does {film} date from?
  has_genre:
    - which genre is {film}?
    - What kind of picture is {film}?
    - "{film} belongs to which genre?"
    - can you tell me the genre of {film}?
    - name the genre of {film}
    - which kind of movie is {film}?
    - which genre would {film} come under?
  in_language:
    - which language is {film} in?
    - Which language is spoken in {film}?
    - "{film} was made in which language?"
    - can you tell me the language of {film}?
    - name the main language of {film}
    - what language do they speak in {film}?
  has_tags:
    - what is {film} about?
    - Which topics does {film} cover?
    - "{film} is about what?"
    - can you tell me what {film} is about?
    - name the topics of {film}
    - how is {film} tagged?
  has_imdb_rating:
    - how is {film} rated?
    - Is {film} worth watching?
    - "{film} has what rating?"
    - can you tell me the rating of {film}?
    - what do viewers think of {film}?
    - how do viewers rate {film}?
  has_imdb_votes:
    - how widely known is {film}?
    - Is {film} a popular movie?
    - "{film} is how popular?"
    - can you tell me how popular {film} is?
    - what is the popularity of {film}?
    - is the film {film} widely known?
