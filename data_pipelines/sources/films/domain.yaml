# What `relations: films` stands for; docs/faithful.md explains the fields. Stored runs hold these lists,
# and resume only while they stay the same. All of this file is model-written.
relations:
  directed_by:
    same_as: [director]
    verbs: [directed, directs, directing, director, directors, directorial, direction, helmed]
  written_by:
    same_as: [writer, story_writer]
    verbs: [written, wrote, writer, writers, screenplay, screenwriter, screenwriters, script, scripted, adapted,
            adaptation, penned, story, novel, novella, book, play, memoir, based]
  source_author:  # The knowledge base counts a book's author among the film's writers.
    verbs: [written, story, novel, novella, book, play, memoir, based]
  starred_actors:
    same_as: [actor]
    verbs: [starring, stars, starred, star, cast, features, featuring, featured, voices, alongside, actors]
  producer:
    same_as: [studio]
    verbs: [produced, producer, producers]
  release_year:
    same_as: [year]
  has_genre:
    same_as: [genre]
    completion: It is also classed as {}.
  in_language:
    same_as: [language]
    completion: It is also in {}.
  has_tags:
    completion: It is tagged {}.
  has_imdb_rating: {}
  has_imdb_votes: {}

# The scorer credits a person with a role by the role's name, or by a verb of its relation that is not `loose`.
roles:
  director: {relation: directed_by, loose: [directorial, direction, helmed]}
  writer:
    relation: written_by
    other_keys: [source_author]
    loose: [screenwriters, adapted, adaptation, story, novel, novella, book, play, memoir, based]
  actor: {relation: starred_actors, other_keys: [narrator], loose: [featured, voices, alongside]}
  producer: {relation: producer}
other_people: [composer]

genres: [action, adventure, animated, animation, biographical, biography, biopic, comedy, crime, disaster,
         documentary, drama, epic, erotic, fantasy, fiction, heist, historical, horror, mockumentary, musical,
         mystery, noir, parody, psychological, romance, romantic, satirical, screwball, silent, slasher, spy,
         superhero, supernatural, suspense, teen, thriller, war, western]
